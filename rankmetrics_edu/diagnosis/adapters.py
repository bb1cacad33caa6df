"""What to say when a function could not be called: the error, and one line to paste."""

from rankmetrics_edu.diagnosis.calls import AnyFunction, name_of, shown, signature_of
from rankmetrics_edu.diagnosis.case_object import OFFERED
from rankmetrics_edu.diagnosis.interface import Trial
from rankmetrics_edu.diagnosis.names import UNNAMED, roles_of
from rankmetrics_edu.practice.feedback import Code

FOR_ROLE = {
    "results": "case.retrieved",
    "truth": "case.relevant",
    "labels": "case.labels",
    "scores": "case.scores",
    "total": "case.total_relevant",
    "ranks": "case.hit_ranks",
    "queries": "case.query_ids",
    "table": "case.frame",
    "k": "case.k",
    "ks": "[case.k]",
    "distances": "[-score for score in case.scores]",
    "threshold": "0.5",
}


def adapter(fn: AnyFunction, metric: str) -> str:
    """A call of `audit` with a guess for each argument, and `...` where there is none."""
    every = [p for p in signature_of(fn).parameters.values() if p.kind is not p.VAR_KEYWORD]
    needed = [p for p in every if p.default is p.empty or roles_of(p.name)[0] == "k"]
    guesses = [_guess(p.name) for p in needed]
    # Relevant ids are of no use without the ranked ids.
    if not {"case.retrieved", "..."} & set(guesses) or "case.scores" in guesses:
        guesses = [guess.replace("case.relevant", "case.labels") for guess in guesses]
    arguments = ", ".join(
        guess if p.default is p.empty and p.kind is not p.KEYWORD_ONLY else f"{p.name}={guess}"
        for p, guess in zip(needed, guesses, strict=True)
    )
    return f'audit(lambda case: {name_of(fn)}({arguments}), "{metric}", inputs="case")'


def _guess(name: str) -> str:
    if name.lower() in ("qrel", "qrels"):
        return "case.judgments"
    return "..." if roles_of(name) is UNNAMED else FOR_ROLE.get(roles_of(name)[0], "...")


def attempt(trial: Trial | None, doubt: str) -> list[str]:
    """What happened on one call."""
    if trial is None:
        return ["Its parameters fit none of the usual ways to pass a ranking."]
    made = trial.call
    if made.error:
        problem = "It could not be called. This attempt raised an error:"
        return [problem, made.code(), made.error_line()]
    doubt = doubt or "The function may expect its arguments in another form."
    return [f"{doubt} This call gave {shown(made.returned)}:", made.code()]


def advice(line: str | None) -> list[str]:
    """How to settle it with this adapter, or with the user's own if there is no line to offer."""
    offered = f"`case` has these attributes: {', '.join(OFFERED)} and queries."
    if line is None:
        return [f"Check that the adapter passes what the function needs. {offered}"]
    settle = "To settle it, say what each argument is. Change this line as needed, and run it:"
    return [settle, Code(line), offered]
