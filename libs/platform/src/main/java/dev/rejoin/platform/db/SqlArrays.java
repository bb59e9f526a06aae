package dev.rejoin.platform.db;

import java.util.Collection;

/** Numbers as one parameter of native SQL. Spring would make a parameter of each member of a collection. */
public final class SqlArrays {
    private SqlArrays() {}

    public static int[] ints(Collection<Integer> numbers) {
        return numbers.stream().mapToInt(Integer::intValue).toArray();
    }

    /** For a join, which would give a row for each repeat. */
    public static int[] distinctInts(Collection<Integer> numbers) {
        return numbers.stream().distinct().mapToInt(Integer::intValue).toArray();
    }

    public static long[] longs(Collection<Long> numbers) {
        return numbers.stream().mapToLong(Long::longValue).toArray();
    }
}
