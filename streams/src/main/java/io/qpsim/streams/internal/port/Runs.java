package io.qpsim.streams.internal.port;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** Cuts a train into the parts that each go to one actor. */
final class Runs {
    private Runs() {}

    /** The longest runs in which each item is {@code together} with the one before it. */
    static <T> List<List<T>> of(List<T> train, BiPredicate<T, T> together) {
        if (train.size() == 1) {
            return List.of(train);
        }
        List<List<T>> runs = new ArrayList<>(1);
        int start = 0;
        for (int end = 1; end <= train.size(); end++) {
            if (end == train.size() || !together.test(train.get(end - 1), train.get(end))) {
                runs.add(end - start == train.size() ? train : List.copyOf(train.subList(start, end)));
                start = end;
            }
        }
        return runs;
    }
}
