"""Print the licences of the crates that the native libraries hold, which must travel with them."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)


def _cargo(command: str) -> str:
    return subprocess.check_output(["cargo", "--quiet", *command.split()], encoding="utf-8")


def main() -> None:
    """Each crate with its licence's name, and then each distinct text once."""
    tree = _cargo("tree --workspace --target=all --edges=normal,no-proc-macro --prefix=none")
    linked = {tuple(row.split()[:2]) for row in tree.splitlines()}
    holders = defaultdict(list)
    print("unfalter's native code holds parts of Rust's standard library (MIT OR Apache-2.0),")
    print("and, by platform, of these crates.\n")
    for crate in json.loads(_cargo("metadata --format-version=1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            print(f"    {crate['name']} {crate['version']}: {crate['license']}")
            for path in sorted(Path(crate["manifest_path"]).parent.iterdir()):
                if path.is_file() and _LICENCE_FILE.match(path.name):
                    holders[path.read_text(encoding="utf-8")].append(crate["name"])
    for text, names in holders.items():
        print(f"\n===== {', '.join(names)} =====\n\n{text}")


if __name__ == "__main__":
    main()
