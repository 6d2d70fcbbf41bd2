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
        for (Sge sge : sges()) {
            sum = sum + sge.length() < 0 ? Long.MAX_VALUE : sum + sge.length();
        }
        return sum;
    }
}
