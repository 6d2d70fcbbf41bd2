package io.qpsim.actors.internal.host;

import java.util.ArrayList;
import java.util.List;

/** One ring of a QP's doorbell. Until the QP answers it, further posts join it and need no message of their own. */
public final class Doorbell implements QpMessage {
    private final List<QpMessage> posts = new ArrayList<>(2);
    private boolean answered;

    Doorbell(QpMessage first) {
        posts.add(first);
    }

    /** False if it is too late. */
    synchronized boolean add(QpMessage post) {
        return !answered && posts.add(post);
    }

    /** Each is a {@link PostSend} or a {@link PostRecv}. */
    public synchronized List<QpMessage> answer() {
        answered = true;
        return posts;
    }
}
