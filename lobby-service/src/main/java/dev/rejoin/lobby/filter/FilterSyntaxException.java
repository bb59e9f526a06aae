package dev.rejoin.lobby.filter;

import dev.rejoin.contracts.error.Refusal;

/** A filter that cannot be read. */
final class FilterSyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private final int index;

    FilterSyntaxException(int index, String cause) {
        super(cause, null, false, false);
        this.index = index;
    }

    Refusal refusal(String filter) {
        return Refusal.invalid("'filter' has a mistake at character %d: %s."
                .formatted(filter.codePointCount(0, index) + 1, getMessage()));
    }
}
