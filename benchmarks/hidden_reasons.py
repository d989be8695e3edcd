"""How often the coach tells an idea, and in how many words, where a weaker bot goes wrong.

Run `python -m benchmarks.hidden_reasons`. With `--show 15` it prints that many texts of each
group for a grader, each with its table and its picture in words.
"""

import argparse
from statistics import median

from ohhell_tutor._coach.advice import drawings_of
from ohhell_tutor._coach.drawings import as_text
from tests.mistakes import GROUPS, is_brief, mistakes, table_in_words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200, metavar="N", help="mistakes in a group")
    parser.add_argument("--seed", type=int, default=0, help="another seed is another draw")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N of each group")
    options = parser.parse_args()
    drawn = mistakes(options.show or options.count, options.seed)
    print("| Group | Count | With an idea | Brief | Median words |")
    for group in GROUPS:
        advice = [each for _, each in drawn[group]]
        told = sum(each.idea is not None for each in advice) / len(advice)
        brief = sum(is_brief(each.reason) for each in advice) / len(advice)
        words = median(len(each.reason.split()) for each in advice)
        print(f"| Hidden {group} | {len(advice)} | {told:.0%} | {brief:.0%} | {words:.0f} |")
    for group in GROUPS if options.show else ():
        for number, (view, each) in enumerate(drawn[group], start=1):
            print(f"\n{group} {number}. {table_in_words(view)}")
            print(f"Chosen: {each.choice}. Idea: {each.idea}.\nText: {each.reason}")
            print("Picture:", *as_text(drawings_of(each)), sep="\n  ")


if __name__ == "__main__":
    main()
