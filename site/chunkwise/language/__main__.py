"""Brings each catalogue up to date with the messages in the source, and lists what is left to translate."""

from babel.messages.pofile import read_po, write_po

from chunkwise.language import CATALOGUES
from chunkwise.language.sources import find_messages

template = find_messages()
for path in sorted(CATALOGUES.glob("*.po")):
    with path.open("rb") as file:
        catalogue = read_po(file)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as out:
        write_po(out, catalogue, width=0, sort_output=True, ignore_obsolete=True, include_lineno=False)
    for message in catalogue:
        if path.stem != "en" and not (message.string and all(message.string)):
            print(f"{path.name} lacks {message.id!r}")
