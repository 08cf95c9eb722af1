"""Usage: disguise.py MODULE OUT VALUE_ID NAME OLD NEW

Copies a module with a name for only one global, and with the metadata string OLD replaced by NEW, which is as long. No
current compiler writes bitcode this old, so this is how tests get hostile names.
"""
import os
import struct
import sys

ENTER_BLOCK, UNABBREVIATED, SYMBOL_TABLE, ENTRY = 1, 3, 14, 1
MODULE_WIDTH, TABLE_WIDTH, MODULE_LENGTH_AT = 3, 4, 8


def vbr6(number):
    """A number as fields of (value, width)."""
    return [(number, 6)] if number < 32 else [(number & 31 | 32, 6)] + vbr6(number >> 5)


def pack(fields):
    bits = spell(fields)
    return int(bits[::-1], 2).to_bytes((len(bits) + 31) // 32 * 4, "little")


def symbol_table(value_id, name):
    numbers = [ENTRY, 1 + len(name), value_id, *name]
    body = pack([(UNABBREVIATED, TABLE_WIDTH), *(field for n in numbers for field in vbr6(n)), (0, TABLE_WIDTH)])
    header = pack([(ENTER_BLOCK, MODULE_WIDTH), (SYMBOL_TABLE, 8), (TABLE_WIDTH, 4)])
    return header + struct.pack("<I", len(body) // 4) + body


def rename(module, value_id, name):
    """The module's last word ends it, and a later symbol table replaces an earlier one."""
    table = symbol_table(value_id, name)
    (words,) = struct.unpack_from("<I", module, MODULE_LENGTH_AT)
    last_word = MODULE_LENGTH_AT + 4 * words
    length = struct.pack("<I", words + len(table) // 4)
    return module[:MODULE_LENGTH_AT] + length + module[MODULE_LENGTH_AT + 4 : last_word] + table + module[last_word:]


def spell(fields):
    """Fields as a string of 0 and 1, in the order of the stream."""
    return "".join(format(value, f"0{width}b")[::-1] for value, width in fields)


def replace_string(module, old, new):
    """A metadata string can start at any bit."""
    bits = spell((byte, 8) for byte in module)
    old, new = (spell(field for byte in text for field in vbr6(byte)) for text in (old, new))
    assert old in bits and len(old) == len(new)
    return int(bits.replace(old, new)[::-1], 2).to_bytes(len(module), "little")


def main(source, target, value_id, *texts):
    name, old, new = map(os.fsencode, texts)
    with open(source, "rb") as file:
        module = file.read()
    with open(target, "wb") as file:
        file.write(rename(replace_string(module, old, new), int(value_id), name))


main(*sys.argv[1:])
