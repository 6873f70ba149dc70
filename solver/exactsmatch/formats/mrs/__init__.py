"""EDS, DMRS and MRS, in the forms that PyDelphin reads."""

from ...frameworks.mrs import MRS
from ..format import Format
from . import files, reader

EDS = Format(
    name="eds",
    framework=MRS,
    count=files.count_eds,
    split=files.split_eds,
    read=reader.read_eds,
    anchor_unit="characters",
)
EDS_JSON = Format(
    name="eds-json",
    framework=MRS,
    count=files.count_eds_json,
    split=files.split_json,
    read=reader.read_eds,
    anchor_unit="characters",
)
DMRS = Format(
    name="dmrs",
    framework=MRS,
    count=files.count_dmrs,
    split=files.split_dmrs,
    read=reader.read_dmrs,
    anchor_unit="characters",
)
DMRS_JSON = Format(
    name="dmrs-json",
    framework=MRS,
    count=files.count_dmrs_json,
    split=files.split_json,
    read=reader.read_dmrs,
    anchor_unit="characters",
)
SIMPLE_MRS = Format(
    name="simplemrs",
    framework=MRS,
    count=files.count_mrs,
    split=files.split_mrs,
    read=reader.read_mrs,
    anchor_unit="characters",
    resembles_json=files.starts_with_mrs,
)
