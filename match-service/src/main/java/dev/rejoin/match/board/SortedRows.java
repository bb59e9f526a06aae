package dev.rejoin.match.board;

import com.carrotsearch.hppc.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;

/**
 * Row numbers in a total order, in short blocks. A change moves part of one block, and a position is a sum of block
 * sizes; a tree would do the same with ten times the memory. A row's key must not change while the row is in here.
 */
final class SortedRows {
    private static final int BLOCK_SIZE = 1024;

    private final IntBinaryOperator order;
    /** None is empty. */
    private final List<IntArrayList> blocks = new ArrayList<>();

    private int size;

    SortedRows(IntBinaryOperator order) {
        this.order = order;
    }

    int size() {
        return size;
    }

    void add(int row) {
        size++;
        if (blocks.isEmpty()) {
            blocks.add(IntArrayList.from(row));
            return;
        }
        IntPredicate ahead = aheadOf(row);
        int number = blockAfter(ahead);
        IntArrayList block = blocks.get(number);
        block.insert(countIn(block, ahead), row);
        if (block.size() == BLOCK_SIZE) {
            blocks.set(number, blockOf(block.buffer, 0, BLOCK_SIZE / 2));
            blocks.add(number + 1, blockOf(block.buffer, BLOCK_SIZE / 2, BLOCK_SIZE));
        }
    }

    /** The row must be in here. */
    void remove(int row) {
        size--;
        IntPredicate ahead = aheadOf(row);
        int number = blockAfter(ahead);
        IntArrayList block = blocks.get(number);
        block.removeAt(countIn(block, ahead));
        if (block.isEmpty()) {
            blocks.remove(number);
        }
    }

    /** Replaces the contents with rows that are in order already. */
    void reset(int[] sorted) {
        size = sorted.length;
        blocks.clear();
        for (int from = 0; from < size; from += BLOCK_SIZE / 2) {
            blocks.add(blockOf(sorted, from, Math.min(size, from + BLOCK_SIZE / 2)));
        }
    }

    int indexOf(int row) {
        return count(aheadOf(row));
    }

    /** How many rows pass a test that holds from the first row up to some point, and not after it. */
    int count(IntPredicate leading) {
        if (blocks.isEmpty()) {
            return 0;
        }
        int number = blockAfter(leading);
        int count = countIn(blocks.get(number), leading);
        for (int i = 0; i < number; i++) {
            count += blocks.get(i).size();
        }
        return count;
    }

    int[] slice(int from, int limit) {
        IntArrayList rows = new IntArrayList();
        int skip = from;
        for (int i = 0; i < blocks.size() && rows.size() < limit; i++) {
            IntArrayList block = blocks.get(i);
            if (skip < block.size()) {
                rows.add(block.buffer, skip, Math.min(block.size() - skip, limit - rows.size()));
            }
            skip = Math.max(0, skip - block.size());
        }
        return rows.toArray();
    }

    private IntPredicate aheadOf(int row) {
        return other -> order.applyAsInt(other, row) < 0;
    }

    /** The block with the first row that is not leading, or else the last block. */
    private int blockAfter(IntPredicate leading) {
        return bisect(blocks.size() - 1, number -> {
            IntArrayList block = blocks.get(number);
            return leading.test(block.get(block.size() - 1));
        });
    }

    private static int countIn(IntArrayList block, IntPredicate leading) {
        return bisect(block.size(), index -> leading.test(block.get(index)));
    }

    /** The first index that fails the test, or the length if none does. */
    private static int bisect(int length, IntPredicate passes) {
        int low = 0;
        int high = length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (passes.test(middle)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static IntArrayList blockOf(int[] rows, int from, int to) {
        return IntArrayList.from(Arrays.copyOfRange(rows, from, to));
    }
}
