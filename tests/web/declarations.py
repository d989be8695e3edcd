"""Print TypeScript's declarations of all that passes between a session and its page.

`python3 declarations.py PACKAGE` reads the package's source and imports none of it, so any
Python will do. It starts from `Message` and `Reply`, and follows every name that they use.
"""

import ast
import json
import sys
from pathlib import Path

PLAIN = {"str": "string", "int": "number", "float": "number", "bool": "boolean"}
PLAIN |= {"Any": "unknown", "object": "unknown"}


class Declarations:
    """Each type's text by its name, and the files that they came from."""

    def __init__(self):
        self.texts, self.seen = {}, set()

    def of(self, node, file):
        """An annotation in this file, as TypeScript has it."""
        if isinstance(node, ast.Name):
            return PLAIN.get(node.id) or self.named(node.id, file)
        if isinstance(node, ast.Constant):
            quoted = node.value and ast.parse(node.value, mode="eval").body
            return self.of(quoted, file) if quoted else "null"
        if isinstance(node, ast.BinOp):
            return f"{self.of(node.left, file)} | {self.of(node.right, file)}"
        generic = node.value.id
        given = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if generic == "Literal":
            return " | ".join(json.dumps(each.value) for each in given)
        parts = [self.of(each, file) for each in given]
        if generic in ("Annotated", "NotRequired"):
            return parts[-1]
        shapes = {"list": "Array<{}>", "tuple": "[{}]", "dict": "Record<{}>"}
        return shapes["dict" if generic == "Mapping" else generic].format(", ".join(parts))

    def named(self, name, file):
        """Declare a class or an alias, wherever this file gets it from."""
        for node in ast.parse(file.read_bytes()).body:
            if isinstance(node, ast.ImportFrom) and name in (each.name for each in node.names):
                source = file.parents[node.level - 1].joinpath(*node.module.split("."))
                return self.named(name, source.with_suffix(".py"))
            is_alias = isinstance(node, ast.Assign) and node.targets[0].id == name
            if is_alias or (isinstance(node, ast.ClassDef) and node.name == name):
                break
        else:
            sys.exit(f"{file} has no type called {name}.")
        if (name, file) not in self.seen:
            self.seen.add((name, file))
            text = (
                f"type {name} = {self.of(node.value, file)};"
                if is_alias
                else self._interface(node, file)
            )
            if self.texts.setdefault(name, text) != text:
                sys.exit(f"Two types are called {name}. One is in {file}.")
        return name

    def _interface(self, node, file):
        bases = [self.of(b, file) for b in node.bases if b.id not in ("TypedDict", "NamedTuple")]
        is_total = all(each.value.value for each in node.keywords)
        lines = [f"interface {' extends '.join([node.name, *bases])} {{"]
        for key in (each for each in node.body if isinstance(each, ast.AnnAssign)):
            is_needed = is_total and not ast.unparse(key.annotation).startswith("NotRequired")
            name = key.target.id if is_needed else f"{key.target.id}?"
            lines.append(f"  {name}: {self.of(key.annotation, file)};")
        return "\n".join([*lines, "}"])


if __name__ == "__main__":
    package, found = Path(sys.argv[1]), Declarations()
    for root in ("Message", "Reply"):
        found.named(root, package / "_session.py")
    for file in sorted({file for _, file in found.seen}):
        print(f"// From {file.relative_to(package).as_posix()}")
    print("declare namespace Py {", *found.texts.values(), "}", sep="\n")
