# A learner's image for Zero to JupyterHub. NOT BUILT OR RUN by this project.
# From the repository's root: docker build -f hub/Dockerfile -t YOUR-REGISTRY/ohhell-tutor:YOUR-TAG .
FROM python:3.11-bookworm

# Outside the home folder, which the learner's own disk will cover.
WORKDIR /opt/ohhell-tutor
# Named one by one, since a teacher's answer keys and marks may lie in the project's folder.
COPY pyproject.toml setup.py README.md LICENSE ./
COPY binder/requirements.txt binder/
COPY hub/start.py hub/
COPY notebooks notebooks/
COPY ohhell_tutor ohhell_tutor/
COPY puzzles puzzles/
# This JupyterHub is that of the chart named in values.yaml.
RUN pip install --no-cache-dir --prefer-binary -r binder/requirements.txt jupyterhub==5.5.0 \
    && OHHELL_TUTOR_SEARCH=kernel python -m ohhell_tutor solve puzzles --json >/dev/null \
    && useradd --create-home --uid 1000 jovyan

USER 1000
WORKDIR /home/jovyan
