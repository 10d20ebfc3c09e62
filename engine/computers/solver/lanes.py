"""The inner step of every compiled loop here: add one row of sixteen floats to another."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic

from engine.computers.maths.deck import Array

LANES = 16

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    return cast(_Function, njit(nogil=True, error_model="numpy")(function))


def _add_row(typing: Any, target: Any, to: Any, source: Any, row: Any, factor: Any) -> Any:
    # numba leaves so short a loop as scalar code, so it is spelt out as one vector operation.
    rows = types.Array(types.float32, 2, "C")
    vector = ir.VectorType(ir.FloatType(), LANES)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def pointer(array: Any, index: Any) -> Any:
            data = context.make_array(rows)(context, builder, array).data
            offset = builder.mul(index, index.type(LANES))
            return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())

        into, added = pointer(*arguments[:2]), pointer(*arguments[2:4])
        factors = vector(ir.Undefined)
        for lane in range(LANES):
            factors = builder.insert_element(factors, arguments[4], ir.IntType(32)(lane))
        product = builder.fmul(builder.load(added, align=4), factors, flags=["contract"])
        total = builder.fadd(builder.load(into, align=4), product, flags=["contract"])
        builder.store(total, into, align=4)

    return types.void(rows, types.intp, rows, types.intp, types.float32), generate


#: add_row(target, to, source, row, factor) is target[to] += factor * source[row].
add_row: Callable[[Array, Any, Array, Any, Any], None] = intrinsic(_add_row)
