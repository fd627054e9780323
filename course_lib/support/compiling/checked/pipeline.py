"""The steps that compile one function, and the messages for one that Numba cannot compile."""

import dis
import re
import warnings
from collections.abc import Callable
from enum import Enum
from types import CodeType
from typing import Any

from numba import types
from numba.core import bytecode, compiler, interpreter, ir, postproc, typed_passes, untyped_passes
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.registry import cpu_target

from course_lib.support.compiling.checked import control_flow
from course_lib.support.compiling.checked.closures import Mode, Source
from course_lib.support.compiling.checked.editing import Editor, places_in
from course_lib.support.compiling.checked.libraries import Part, SingleThreaded
from course_lib.support.compiling.checked.lowering import CheckedLower
from course_lib.support.compiling.checked.rewriting import rewrite
from course_lib.support.compiling.checked.values import Program
from course_lib.support.compiling.checked.wrappers import refusals, types_within
from course_lib.support.compiling.events import announced
from course_lib.support.compiling.refusals import CannotCompile
from course_lib.support.garbage import gc_paused

_CHANGES_VARIABLE = "a variable outside the function is assigned. Return the value instead."
_COLLECTION = "a set or a dict cannot be built in this way. Use a list or a tuple instead."
_UNSUPPORTED_INSTRUCTIONS = {
    "PUSH_EXC_INFO": "`try` and `with` cannot be compiled. Test the condition with `if` instead.",
    "STORE_GLOBAL": _CHANGES_VARIABLE,
    "SEND": "`yield from` cannot be compiled. Write `for item in items: yield item` instead.",
    "IMPORT_NAME": "an import inside a function cannot be compiled. Move it above the function.",
    "STORE_ATTR": "an attribute is assigned, but a position never changes. Return a new one.",
    "UNPACK_EX": "an assignment to *name cannot be compiled. Use slices instead.",
    "BUILD_MAP": _COLLECTION,
    "BUILD_CONST_KEY_MAP": _COLLECTION,
}
# Numba reports a type error only as text. These phrases in it have a more helpful explanation.
_EXPLANATIONS = {
    r"Cannot unify|Can't unify|can't resolve setitem|Cannot cast": (
        "values of different types meet in one variable, list or result, such as a tuple and a "
        "list, or a tuple and None. Use one type for all of them."
    ),
    r"imprecise type|Cannot infer the type": (
        "the type of the items of an empty list cannot be found. Append to the list in the "
        "function that makes it, or use a list comprehension."
    ),
    r"setitem\((readonly array|list of|tuple of)": (
        "a position or a global value is changed in place. Change a copy of it instead."
    ),
    r"getiter with parameters \(Tuple": (
        "a loop visits a tuple whose items have different types. Write one loop for each type."
    ),
    r"getitem\(.*array.*list\(": (
        "an array is indexed by a list. Write a loop over the indices instead."
    ),
    r"(concatenate|stack)\(list": (
        "arrays are joined from a list. Give them in a tuple instead, as in np.concatenate((a, b))."
    ),
    r"Poison|LiteralList": "a list holds values of different types. Use a tuple for them instead.",
    r"format spec": "an f-string with !r or a format cannot be compiled. Write only {name} in it.",
}


class Entry(Enum):
    """How machine code is called. Whatever Python can call has an address too."""

    ADDRESS, PYTHON = range(2)


class _Interpreter(interpreter.Interpreter):
    """Numba's reader of bytecode."""

    def op_LIST_TO_TUPLE(self, inst: object, const_list: str, res: str) -> None:
        """Call `tuple` on a list that a loop has built, which Numba would refuse."""
        if not const_list.startswith("$phi"):
            super().op_LIST_TO_TUPLE(inst, const_list, res)
            return
        function = self.store(ir.Global("tuple", tuple, self.loc), "$tuple", redefine=True)
        self.store(ir.Expr.call(function, [self.get(const_list)], (), self.loc), res)

    def _remove_unused_temporaries(self) -> None:
        """Remove only the unused ones. Numba also renames some, which loses the value of `:=`."""
        unused = self.assigner.unused_dests
        self.current_block.body = [
            each
            for each in self.current_block.body
            if not (
                isinstance(each, ir.Assign) and each.target.is_temp and each.target.name in unused
            )
        ]


@register_pass(mutates_CFG=True, analysis_only=False)
class _CheckedLowering(typed_passes.BaseNativeLowering):
    _name = "checked_lowering"
    lowering_class = CheckedLower


class _Pipeline(compiler.CompilerBase):
    """Numba's usual steps, without those for closures, raises and array expressions."""

    def define_pipelines(self) -> list[PassManager]:
        steps = PassManager("checked")
        for step in (
            untyped_passes.IRProcessing,
            untyped_passes.RewriteSemanticConstants,
            untyped_passes.DeadBranchPrune,
            untyped_passes.GenericRewrites,
            untyped_passes.ReconstructSSA,
            untyped_passes.DeadBranchPrune,
            untyped_passes.LiteralPropagationSubPipelinePass,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.InlineOverloads,
            typed_passes.IRLegalization,
            typed_passes.AnnotateTypes,
            _CheckedLowering,
            typed_passes.NoPythonBackend,
        ):
            steps.add_pass(step, step.__name__)
        steps.finalize()
        return [steps]


def new_program(own_text: tuple[object, ...] = ()) -> Program:
    return Program(_compile_form, own_text)


@global_compiler_lock
def while_compiling(name: str, task: Callable[[], Any]) -> Any:
    """Return `task()`. Numba allows one thread at a time, and clocks leave this time out."""
    cpu_target.typing_context.refresh()
    cpu_target.target_context.refresh()
    with announced(name), warnings.catch_warnings(), gc_paused():
        warnings.simplefilter("ignore")
        try:
            return task()
        finally:
            refusals.clear()


def entry_point(
    program: Program,
    function: Callable[..., object],
    arguments: tuple[types.Type, ...],
    entry: Entry = Entry.PYTHON,
) -> compiler.CompileResult:
    """Return a function without default arguments, compiled to machine code."""
    source = program.closure_kind(function).source
    return _compile_form(program, source, arguments, Mode.CALL, entry)


def address_of(form: compiler.CompileResult) -> int:
    """Return the address at which compiled code can call an entry point."""
    return form.library.get_pointer_to_function(form.fndesc.llvm_func_name)


def _compile_form(
    program: Program,
    source: Source,
    arguments: tuple[types.Type, ...],
    mode: Mode,
    entry: Entry | None = None,
) -> compiler.CompileResult:
    place = places_in(source.code)
    _refuse_unsupported_instructions(source.code)
    try:
        function = _rewritten(program, source, arguments, mode)
        contexts = cpu_target.typing_context, cpu_target.target_context
        flags, library = _flags(entry), (Part if entry is None else SingleThreaded)(source.name)
        form = compiler.compile_ir(
            *contexts,
            function,
            arguments,
            None,
            flags,
            {},
            library=library,
            pipeline_class=_Pipeline,
        )
    except CannotCompile:
        raise
    except Exception as error:  # Numba raises many kinds of exception, and all mean the same here
        raise _explained(error).at(place(_line_of(error, source.code))) from error
    if any(
        isinstance(kind, types.IteratorType) for kind in types_within(form.signature.return_type)
    ):
        raise CannotCompile("an iterator is returned. Put list(...) around it.", place(0))
    return form


def _rewritten(
    program: Program, source: Source, arguments: tuple[types.Type, ...], mode: Mode
) -> ir.FunctionIR:
    identity = bytecode.FunctionIdentity.from_function(source.function)
    function = _Interpreter(identity).interpret(bytecode.ByteCode(identity))
    postproc.PostProcessor(function).run()
    control_flow.skip_inlined_builtins(function)
    control_flow.simplify_raises(function)
    editor = Editor(function, places_in(source.code))
    captured = control_flow.add_arguments(editor, len(source.captured))
    rewrite(editor, program, source, dict(zip(source.captured, captured, strict=True)))
    control_flow.check_unset_variables(editor)
    if mode is Mode.COLLECT:
        control_flow.collect_yields(editor)
    elif mode is Mode.FOLD:
        control_flow.fold_yields(editor, arguments)
    function.is_generator = function.func_id.is_generator = False
    function.generator_info = None
    editor.each_statement(lambda statement: statement)  # this brings its indexes up to date
    return function


def _flags(entry: Entry | None) -> compiler.Flags:
    flags = compiler.Flags()
    flags.nrt = flags.boundscheck = flags.release_gil = flags.no_cfunc_wrapper = True
    flags.no_cpython_wrapper = flags.no_compile = entry is not Entry.PYTHON
    flags.forceinline = entry is None
    return flags


def _refuse_unsupported_instructions(code: CodeType) -> None:
    line = code.co_firstlineno
    for step in dis.get_instructions(code):
        line = (step.positions and step.positions.lineno) or line
        is_nonlocal = step.opname == "STORE_DEREF" and step.argval in code.co_freevars
        if (
            problem := _CHANGES_VARIABLE
            if is_nonlocal
            else _UNSUPPORTED_INSTRUCTIONS.get(step.opname)
        ):
            raise CannotCompile(problem, places_in(code)(line))


def _explained(error: Exception) -> CannotCompile:
    text = re.sub(r"\x1b\[\d*m", "", str(error))
    for refusal in reversed(refusals):
        if str(refusal) in text:
            return refusal
    for phrase, explanation in _EXPLANATIONS.items():
        if re.search(phrase, text):
            return CannotCompile(explanation)
    lines = (line.strip(" >") for line in text.splitlines())
    said = [
        line for line in lines if line and not line.startswith(("Failed in", "No implementation"))
    ]
    return CannotCompile(
        f"Numba cannot compile this: {(said or [type(error).__name__])[0]:.160}. "
        "Write it with numbers, tuples, lists, arrays and loops."
    )


def _line_of(error: Exception, code: CodeType) -> int:
    """Return the line of this code at which Numba failed, or 0 if that is not known."""
    loc = getattr(error, "loc", None)
    lines = {line for _, _, line in code.co_lines()}
    if isinstance(loc, ir.Loc) and loc.filename == code.co_filename and loc.line in lines:
        return loc.line
    found = re.findall(re.escape(code.co_filename) + r'(?: \(|", line )(\d+)', str(error))
    return next((int(line) for line in found if int(line) in lines), 0)
