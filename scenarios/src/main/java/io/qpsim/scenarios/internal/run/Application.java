package io.qpsim.scenarios.internal.run;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.WorkQueue;
import io.qpsim.trace.Event;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.Call;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CompletionChannel;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.MemoryWindow;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.ProtectionDomain;
import io.qpsim.verbs.QpAddress;
import io.qpsim.verbs.QpAttribute;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpType;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.verbs.XrcDomain;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one host's steps keep between them: default objects, buffers, and items that were polled for a later step. */
public final class Application {
    public static final int DEFAULT_PORT = 7471;
    public static final int DEFAULT_CQ_DEPTH = 1024;

    /** A queue that work is posted to. */
    public abstract static class Poster {
        public final ProtectionDomain pd;
        public long receivesPosted;

        private Poster(ProtectionDomain pd) {
            this.pd = pd;
        }
    }

    public static final class Qp extends Poster {
        public final QueuePair verbs;
        public final Cq sendCq;
        public final Cq recvCq;
        public long sendsPosted;
        /** Where a UD QP that has paired sends by default. */
        public Optional<QpAddress> peer = Optional.empty();

        private Qp(QueuePair verbs, ProtectionDomain pd, Cq sendCq, Cq recvCq) {
            super(pd);
            this.verbs = verbs;
            this.sendCq = sendCq;
            this.recvCq = recvCq;
        }

        /** The answer of a datagram service names the QP to send to. */
        public void learnPeerFrom(CmEvent event) {
            if (verbs.type() == QpType.UD && event.type() == CmEventType.ESTABLISHED) {
                peer = event.attributes()
                        .peer()
                        .map(host -> new QpAddress(
                                host,
                                event.attributes().get(QpAttribute.DEST_QPN).orElseThrow()));
            }
        }
    }

    public static final class Srq extends Poster {
        public final SharedReceiveQueue verbs;
        /** Its own if it is for XRC, and otherwise that of its latest QP. */
        public @Nullable Cq cq;

        public Srq(SharedReceiveQueue verbs, ProtectionDomain pd) {
            super(pd);
            this.verbs = verbs;
        }
    }

    /** Each has a channel of its own. */
    public record Cq(CompletionQueue verbs, CompletionChannel channel, Mailbox<WorkCompletion> completions) {}

    public record Window(MemoryWindow verbs, boolean ofOneQp) {}

    public final Host host;
    public final Buffers buffers = new Buffers();
    public final Mailbox<AsyncEvent> asyncEvents;
    /** Those that {@code expect_cm} has taken, and no step has answered. */
    public final ArrayDeque<CmEvent> requests = new ArrayDeque<>();

    private final Board board;
    private final List<Listener> listeners = new ArrayList<>();
    private final Set<Qp> qps = new LinkedHashSet<>();
    private final Set<Cq> cqs = new LinkedHashSet<>();
    private @Nullable Qp defaultQp;
    private boolean hasListened;

    Application(Host host, Board board) {
        this.host = host;
        this.board = board;
        asyncEvents = new Mailbox<>(host::pollAsyncEvent);
    }

    public ProtectionDomain pd(Ref<ProtectionDomain> ref) {
        return findOrMake(ref, host::allocPd);
    }

    public Cq cq(Ref<Cq> ref) {
        return findOrMake(ref, () -> createCq(DEFAULT_CQ_DEPTH));
    }

    public Cq createCq(int depth) {
        CompletionChannel channel = host.createCompletionChannel();
        CompletionQueue verbs = host.createCq(depth, channel);
        Cq cq = new Cq(verbs, channel, new Mailbox<>(verbs::poll));
        cqs.add(cq);
        return cq;
    }

    public void destroy(Cq cq) {
        cq.verbs.destroy();
        cqs.remove(cq);
    }

    /** Every outage brings these, so only a step that names one sees them. */
    public static boolean isOfThePort(Event.Detail item) {
        return item instanceof AsyncEvent event
                && (event.type() == AsyncEventType.PORT_ERR || event.type() == AsyncEventType.PORT_ACTIVE);
    }

    Optional<Event.Detail> takeUnread() {
        return cqs.stream()
                .<Event.Detail>flatMap(cq -> cq.completions.take(any -> true).stream())
                .findFirst()
                .or(() -> asyncEvents.take(event -> !isOfThePort(event)))
                .or(host::pollCmEvent);
    }

    public Qp qp(Ref<Qp> ref) {
        if (defaultQp != null && ref.isDefault()) {
            return defaultQp;
        }
        return findOrMake(
                ref,
                () -> createQp(
                        ref.name(),
                        pd(own(Kind.PD, "pd")),
                        cq(own(Kind.CQ, "send_cq")),
                        cq(own(Kind.CQ, "recv_cq")),
                        options -> options));
    }

    public Qp createQp(String name, ProtectionDomain pd, Cq sendCq, Cq recvCq, UnaryOperator<QpOptions> more) {
        QueuePair verbs = pd.createQp(name, more.apply(QpOptions.of(sendCq.verbs, recvCq.verbs)));
        Qp qp = new Qp(verbs, pd, sendCq, recvCq);
        qps.add(qp);
        defaultQp = own(Kind.QP, name).isDefault() ? qp : defaultQp;
        return qp;
    }

    /** Another reference to an XRC target. */
    public Qp openQp(XrcDomain domain, Qp target) {
        return new Qp(domain.openQp(target.verbs.address().qpn()), target.pd, target.sendCq, target.recvCq);
    }

    public Call destroy(Qp qp) {
        qps.remove(qp);
        defaultQp = qp == defaultQp ? null : defaultQp;
        return qp.verbs.destroy();
    }

    public Stream<QueuePair> usersOf(CompletionQueue cq) {
        return qps.stream()
                .filter(qp -> qp.sendCq.verbs.equals(cq) || qp.recvCq.verbs.equals(cq))
                .map(qp -> qp.verbs);
    }

    public Stream<QueuePair> allQps() {
        return qps.stream().map(qp -> qp.verbs);
    }

    /** The CQ of the default QP; or if there is no such QP, the default CQ. */
    public Cq defaultCq(WorkQueue queue) {
        boolean send = queue == WorkQueue.SEND;
        if (defaultQp == null) {
            return cq(own(Kind.CQ, send ? "send_cq" : "recv_cq"));
        }
        return send ? defaultQp.sendCq : defaultQp.recvCq;
    }

    public Activity listen(Ref<Listener> ref, PortSpace space, int port, int backlog) {
        hasListened = true;
        Listener listener = host.listen(space, port, backlog);
        return Activity.returnOf("listen", listener.opened()).then(() -> {
            if (listeners.isEmpty() || ref.isDefault()) {
                board.put(own(Kind.PORT, ""), listener.address());
            }
            listeners.add(listener);
            board.put(ref, listener);
            board.put(own(Kind.PORT, ref.name()), listener.address());
            return Activity.DONE;
        });
    }

    /** Makes the default listener, if the host has never had one of any name. */
    public Activity ensureListener(PortSpace space) {
        return hasListened ? Activity.DONE : listen(own(Kind.LISTENER, "listener"), space, DEFAULT_PORT, 0);
    }

    /** A step that names none means the default listener; or if that is not open, any. */
    public List<Listener> listeners(Optional<Ref<Listener>> named) {
        return board.find(named.orElse(own(Kind.LISTENER, "listener")))
                .filter(listener -> named.isPresent() || listeners.contains(listener))
                .map(List::of)
                .orElse(listeners);
    }

    public Call unlisten(Listener listener) {
        listeners.remove(listener);
        return listener.close();
    }

    private <T> Ref<T> own(Kind<T> kind, String name) {
        return new Ref<>(kind, host.name(), name);
    }

    private <T> T findOrMake(Ref<T> ref, Supplier<T> maker) {
        return board.find(ref).orElseGet(() -> {
            T made = maker.get();
            board.put(ref, made);
            return made;
        });
    }
}
