"""Decide which function of a user's file to call, without running the file.

It is the first of `choose`, `drive` and `plan` that is:
1. a `def choose(place, ways)` or a `def drive(scan, odom)`, with these very parameters; or else
2. a `def` that can take the arguments; or else
3. imported or assigned.
"""

import ast
import symtable

from mazebot.core.errors import BadInputError

CHOOSE = "choose"
DRIVE = "drive"
PLAN = "plan"
PARAMETERS = {CHOOSE: ["place", "ways"], DRIVE: ["scan", "odom"], PLAN: ["maze"]}


def function_to_call(source: str, tree: ast.Module) -> str:
    """Return the function's name. `tree` is the parsed source."""
    defs = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    symbols = symtable.symtable(source, "", "exec").get_symbols()
    bound = {one.get_name() for one in symbols if one.is_assigned() or one.is_imported()}
    otherwise_bound = [name for name in PARAMETERS if name in bound and name not in defs]
    fitting = [name for name in PARAMETERS if name in defs and _takes_arguments(defs[name])]
    for name in fitting:
        if name != PLAN and _parameters_of(defs[name]) == PARAMETERS[name]:
            return name
    if fitting == [PLAN] and CHOOSE in otherwise_bound:
        raise BadInputError(
            "it defines plan, and imports or assigns choose, so it is not clear which one to call; "
            "give the helper another name"
        )
    if fitting:
        return fitting[0]
    if otherwise_bound:
        return otherwise_bound[0]
    wanted = [name for name in PARAMETERS if name in defs] or PARAMETERS
    forms = [f"{name}({', '.join(PARAMETERS[name])})" for name in wanted]
    raise BadInputError(f"it must define {' or '.join(forms)}")


def _parameters_of(function: ast.FunctionDef) -> list[str]:
    return [parameter.arg for parameter in function.args.posonlyargs + function.args.args]


def _takes_arguments(function: ast.FunctionDef) -> bool:
    if function.decorator_list:
        return True  # a decorator may change the parameters
    count = len(PARAMETERS[function.name])
    parameters = _parameters_of(function)
    if count < len(parameters) - len(function.args.defaults):
        return False
    return count <= len(parameters) or function.args.vararg is not None
