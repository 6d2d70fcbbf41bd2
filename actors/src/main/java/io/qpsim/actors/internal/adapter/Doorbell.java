package io.qpsim.actors.internal.adapter;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One ring of a QP's doorbell. Until the QP answers it, further posts join it and need no message of their own. */
public final class Doorbell implements QpCommand {
    /** {@code flushesSeen} is of the {@link QpView} that the application had. */
    public record Post(Wqe<?> wqe, int flushesSeen) {}

    /** Null once it has been answered. */
    private @Nullable List<Post> posts = new ArrayList<>(2);

    /** False if it is too late. */
    public synchronized boolean add(Post post) {
        return posts != null && posts.add(post);
    }

    synchronized List<Post> answer() {
        List<Post> taken = requireNonNull(posts);
        posts = null;
        return taken;
    }
}
