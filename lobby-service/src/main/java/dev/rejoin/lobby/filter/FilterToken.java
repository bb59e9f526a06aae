package dev.rejoin.lobby.filter;

import dev.rejoin.contracts.api.InputChecks;

/** @param text in lower case for keys and symbols; a keyword is a symbol */
record FilterToken(Kind kind, String text, int index) {
    enum Kind {
        KEY,
        NUMBER,
        STRING,
        SYMBOL,
        /** What cannot be read, in a game's filter. */
        JUNK,
        END
    }

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    FilterSyntaxException unexpected(String expected) {
        return new FilterSyntaxException(
                index,
                "expected " + expected
                        + (kind == Kind.END ? ", but the filter ends" : ", but found " + InputChecks.quote(text)));
    }
}
