package io.qpsim.scenarios.internal.explain;

import java.util.List;
import java.util.Optional;

/**
 * All that there is to say about one name.
 *
 * @param numbers in ascending order; only a syndrome has more than one
 * @param printed what libibverbs prints for it
 * @param like the entry whose causes and cures these are
 * @param scenario a path below the folder of bundled scenarios
 */
record Entry(
        Kind kind,
        String name,
        List<Integer> numbers,
        Optional<String> printed,
        String means,
        String causes,
        String cures,
        Optional<String> like,
        Optional<String> scenario) {
    Entry withNumber(int number) {
        return new Entry(kind, name, List.of(number), printed, means, causes, cures, like, scenario);
    }
}
