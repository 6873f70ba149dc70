"""NumPy arrays as fields of a result. In JSON they are lists."""

from typing import TYPE_CHECKING, Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic_core import CoreSchema, core_schema

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler


class _AsLists:
    """Tells pydantic that an array is written and read as this type of list."""

    def __init__(self, kind: object) -> None:
        self._kind = kind

    def __get_pydantic_core_schema__(
        self, _array: object, handler: GetCoreSchemaHandler
    ) -> CoreSchema:
        lists = handler.generate_schema(self._kind)
        writing = core_schema.plain_serializer_function_ser_schema(
            np.ndarray.tolist, return_schema=lists
        )
        return core_schema.no_info_after_validator_function(np.array, lists, serialization=writing)


ScoreArray = Annotated[NDArray[np.float64], _AsLists(list[list[float]])]
IndexArray = Annotated[NDArray[np.int64], _AsLists(list[list[int]])]
# Whole numbers, unless the metric gives partial credit.
CountArray = Annotated[NDArray[np.int32] | NDArray[np.float64], _AsLists(list[list[int | float]])]
TotalArray = Annotated[NDArray[np.int32], _AsLists(list[int])]
