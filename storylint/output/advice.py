"""What is said in place of the advice that nobody asked for."""

from storylint.engine.report import Report


def held_back_lines(report: Report) -> list[str]:
    count = report.held_back
    if count == 1:
        return ["1 piece of advice on craft is not shown; --notes shows it."]
    return [f"{count:,} pieces of advice on craft are not shown; --notes shows them."] if count else []
