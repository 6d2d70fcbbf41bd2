package io.qpsim.actors.internal.adapter;

import java.util.ArrayList;
import java.util.List;

/** One ring of a QP's doorbell. Until the QP answers it, further posts join it and need no message of their own. */
public final class Doorbell implements QpCommand {
    /** {@code flushesSeen} is of the {@link QpView} that the application had. */
    public record Post(Wqe<?> wqe, int flushesSeen) {}

    private final List<Post> posts = new ArrayList<>(2);
    private boolean answered;

    /** False if it is too late. */
    public synchronized boolean add(Post post) {
        return !answered && posts.add(post);
    }

    synchronized List<Post> answer() {
        answered = true;
        return posts;
    }
}
