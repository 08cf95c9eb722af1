/* Block IDs, and the message for bitcode that is too new. Record codes stand beside the code that reads them. */
#ifndef PATHPROF_BITCODE_CODES_H
#define PATHPROF_BITCODE_CODES_H

enum {
    BLOCK_INFO = 0,
    BLOCK_MODULE = 8,
    BLOCK_ATTRIBUTES = 9,
    BLOCK_OLD_TYPES = 10, /* up to 2.9; attribute groups from 3.3 */
    BLOCK_CONSTANTS = 11,
    BLOCK_FUNCTION = 12,
    BLOCK_TYPE_NAMES = 13, /* inside a module; outside one, the identification of 3.8 and later */
    BLOCK_SYMBOLS = 14,
    BLOCK_METADATA = 15,
    BLOCK_ATTACHMENTS = 16,
    BLOCK_TYPES = 17,
};

enum { SYMBOL_OF_VALUE = 1, SYMBOL_OF_BLOCK = 2 };

#define TOO_NEW_ADVICE "llvmprof.out goes with LLVM 2.0 to 3.5, so give the module that was instrumented"
#define TOO_NEW "this record is unknown to LLVM 3.5, so the module is from LLVM 3.6 or 3.7, or damaged; " TOO_NEW_ADVICE

#endif
