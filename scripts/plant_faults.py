"""Plants model-made faults in lowering and the passes, one at a time, in a copy of the interpreter.

    python scripts/plant_faults.py --rulesets 300

It says for each whether the comparison with the reference evaluator finds it, and how soon.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]

# What goes wrong, the file, and the text that is changed.
FAULTS = [
    ("values multiply before they add", "lower/values.py",
     '("increase", "decrease"), ("multiply",)', '("multiply",), ("increase", "decrease")'),
    ("reactions go round from player 1", "lower/in_play.py",
     "fields.load(ACTOR) if is_reaction else b.ZERO", "b.ZERO"),
    ("`for` goes through the pile itself", "lower/statements.py",
     "items if is_own else f.fix(items)", "items"),
    ("`if able` may leave no move", "lower/legality.py",
     "b.has_items(kept) if if_able else None", "None"),
    ("`end` forgets its own phase's durations", "lower/statements.py",
     "phases[f.phase] if f.phase else NONE", "NONE"),
    ("`rounded up` rounds down", "lower/expressions.py",
     'if operator == "divide_up":', "if False:"),
    ("a variable that changes is taken for a constant", "optimise/simplify.py",
     "return self._sets[value] == 1", "return True"),
    ("inlining goes on after a `return`", "optimise/inline.py",
     "branch if ends(branch) else branch + rest",
     "branch[:-1] + rest if ends(branch) else branch + rest"),
    ("hoisting passes over changes to the game", "optimise/hoist.py",
     " and not effects.of([statement]) & ir.WRITES", ""),
    ("a frame's fields are forwarded in the wrong order", "optimise/thread.py",
     "(_shape_of(value), fields)", "(_shape_of(value), fields[:1] + fields[:0:-1])"),
]  # fmt: skip


def first_to_find(file: str, old: str, new: str, rulesets: int) -> int | None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "rulec_interpreter")
        shutil.copytree(ROOT / "interpreter" / "rulec_interpreter", copy)
        text = (copy / file).read_text("utf-8")
        assert text.count(old) == 1, f"{file} has changed"
        (copy / file).write_text(text.replace(old, new), "utf-8")
        script = ROOT / "scripts" / "compare_with_reference.py"
        options = ["--rulesets", str(rulesets), "--builds", "1", "--no-shrink", "--stop"]
        run = subprocess.run(
            [sys.executable, script, *options],
            env=os.environ | {"PYTHONPATH": folder},
            capture_output=True,
            text=True,
        )
    assert not run.stderr, run.stderr
    found = re.search(r"^Ruleset (\d+) disagrees", run.stdout, re.MULTILINE)
    return int(found[1]) if found else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rulesets", type=int, default=300)
    rulesets, found = parser.parse_args().rulesets, 0
    for name, *change in FAULTS:
        number = first_to_find(*change, rulesets)
        found += number is not None
        print(f"{name}: {'missed' if number is None else f'ruleset {number}'}", flush=True)
    print(f"{found} of {len(FAULTS)} were found.")


if __name__ == "__main__":
    main()
