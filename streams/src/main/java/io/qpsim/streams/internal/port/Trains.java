package io.qpsim.streams.internal.port;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;

/** A train is the packets that one message carries. */
public final class Trains {
    private Trains() {}

    /** A Java stream costs more than most trains do. */
    public static <A, B> List<B> map(List<A> train, Function<A, B> step) {
        List<B> results = new ArrayList<>(train.size());
        for (int i = 0; i < train.size(); i++) {
            results.add(step.apply(train.get(i)));
        }
        return results;
    }

    /** The longest runs in which each item is {@code together} with the one before it. */
    public static <T> List<List<T>> split(List<T> train, BiPredicate<T, T> together) {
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
