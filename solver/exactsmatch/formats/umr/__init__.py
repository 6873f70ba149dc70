"""The files of the UMR releases. A file is one document, and is read as one graph."""

from ...frameworks.umr import UMR
from ..format import Format
from . import language, reader, sentences

UMR_DOCUMENTS = Format(
    name="umr",
    framework=UMR,
    count=sentences.count,
    split=sentences.split,
    read=reader.read,
    faults=reader.all_faults,
    is_document=True,
    remarks_on_gold=True,
    clean_id=language.clean_id,
    metadata=language.metadata,
)
