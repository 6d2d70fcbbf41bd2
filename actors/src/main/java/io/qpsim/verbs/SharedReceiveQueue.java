package io.qpsim.verbs;

import java.util.List;

/** {@code ibv_srq}. */
public interface SharedReceiveQueue {
    /** By which a peer names an XRC SRQ. */
    int number();

    /** {@code ibv_post_srq_recv}. Fails with ENOMEM if the SRQ is full. */
    void post(RecvRequest request);

    /**
     * Posts a list in one call. If it fails midway, the earlier requests stand.
     *
     * @throws VerbsException whose {@link VerbsException#badRequest} is the first that was not posted
     */
    default void post(List<RecvRequest> requests) {
        for (RecvRequest request : requests) {
            try {
                post(request);
            } catch (VerbsException refused) {
                throw refused.at(request);
            }
        }
    }

    /**
     * Posts a {@link Work#recv receive} with a buffer of its own, and returns its {@code wr_id}, which counts from 1.
     */
    long post(Work work);

    /** Asks for one SRQ_LIMIT_REACHED, when a QP takes a receive and fewer than this are left. 0 disarms. */
    void armLimit(int limit);

    /** How many receives it has room for. */
    int depth();

    /** The limit that is armed, or 0. */
    int limit();

    /** Fails with EINVAL if it holds more receives than this. */
    void resize(int depth);

    /** Fails with EBUSY while a QP uses it. */
    void destroy();
}
