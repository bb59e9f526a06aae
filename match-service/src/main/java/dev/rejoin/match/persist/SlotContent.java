package dev.rejoin.match.persist;

/**
 * What a slot holds.
 *
 * @param data bytes, as Latin-1
 * @param modified seconds from 1970, or 0 if the slot is empty
 */
public record SlotContent(String data, long modified) {
    static final SlotContent NONE = new SlotContent("", 0);
}
