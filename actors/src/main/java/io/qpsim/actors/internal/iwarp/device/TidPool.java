package io.qpsim.actors.internal.iwarp.device;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Atids or stids, and their owners. They go out in ascending order at first; a freed one is the next reused. */
final class TidPool<T> {
    private final int end;
    private final ArrayDeque<Integer> freed = new ArrayDeque<>();
    private final Map<Integer, T> owners = new HashMap<>();
    private int fresh;

    TidPool(int first, int count) {
        fresh = first;
        end = first + count;
    }

    OptionalInt take(T owner) {
        if (freed.isEmpty() && fresh == end) {
            return OptionalInt.empty();
        }
        int tid = freed.isEmpty() ? fresh++ : freed.pop();
        owners.put(tid, owner);
        return OptionalInt.of(tid);
    }

    void free(int tid) {
        if (owners.remove(tid) != null) {
            freed.push(tid);
        }
    }

    @Nullable
    T ownerOf(int tid) {
        return owners.get(tid);
    }

    int inUse() {
        return owners.size();
    }
}
