package io.qpsim.verbs;

import java.util.List;

/** Something to post. */
public sealed interface WorkRequest permits SendRequest, RecvRequest {
    /** The application's own number, which the completion gives back. */
    long wrId();

    /** The local buffer, in order. */
    List<Sge> sges();

    /** The sum of the SGEs' lengths. */
    default long length() {
        long sum = 0;
        for (int i = 0; i < sges().size(); i++) {
            long next = sum + sges().get(i).length();
            sum = next < 0 ? Long.MAX_VALUE : next;
        }
        return sum;
    }
}
