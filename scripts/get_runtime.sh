#!/usr/bin/env bash
# Fetch Pyodide and numpy for `ohhell-tutor site --runtime FOLDER`. It needs npm and pip.
# The usual folder is where the site's tests look.
set -euo pipefail
folder=${1:-$(dirname "$0")/../.venv/runtime}
mkdir -p "$folder" && cd "$folder"
tar xzf "$(npm pack --silent pyodide@314.0.8)" --strip-components=1
echo "numpy==2.6.0 --hash=sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc" >numpy.txt
python3 -m pip download --quiet --require-hashes --requirement numpy.txt --only-binary :all: \
    --platform pyemscripten_2026_0_wasm32 --python-version 3.14
