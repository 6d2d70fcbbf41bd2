package io.qpsim.scenarios.internal.cluster;

import io.qpsim.scenarios.internal.yaml.InputError;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Serves one exploration after another, at one address. */
public final class Worker {
    private static final int HELLOS_BEFORE_HINT = 2;

    private final Node node;
    private final InetSocketAddress coordinator;
    private final int jobs;
    private final boolean allowsExec;
    private final Consumer<String> log;
    private volatile boolean stopped;
    private volatile @Nullable Membership current;

    public Worker(Node node, InetSocketAddress coordinator, int jobs, boolean allowsExec, Consumer<String> log) {
        Node.checkMayUse(coordinator, node.tls());
        if (coordinator.getPort() == 0 || coordinator.equals(node.address())) {
            throw new InputError(
                    "qpsim: --join takes the address and port at which explore listens, and --listen another");
        }
        if (coordinator.getAddress().isLoopbackAddress()
                != node.address().getAddress().isLoopbackAddress()) {
            throw new InputError(
                    "qpsim: --join and --listen must both be loopback, or neither; give --listen an address of this machine that explore can reach");
        }
        this.node = node;
        this.coordinator = coordinator;
        this.jobs = jobs;
        this.allowsExec = allowsExec;
        this.log = log;
    }

    /** Returns after {@link #stop}. */
    public void serve() {
        ExecutorService threads = Executors.newFixedThreadPool(jobs);
        try {
            while (!stopped) {
                try (Membership membership = new Membership(node, coordinator)) {
                    current = membership;
                    if (isAdmitted(membership)) {
                        membership.join();
                        log.accept("working for " + where());
                        WorkerLoop shift = new WorkerLoop(membership, allowsExec);
                        IntStream.range(0, jobs).forEach(thread -> threads.execute(() -> shift.work(thread)));
                        membership.awaitEnd();
                    }
                }
            }
        } finally {
            threads.shutdown();
        }
    }

    /** Any thread may call this. */
    public void stop() {
        stopped = true;
        Membership membership = current;
        if (membership != null) {
            membership.leave();
        }
    }

    private boolean isAdmitted(Membership membership) {
        log.accept("waiting for 'qpsim explore --cluster' at " + where());
        for (long hellos = 1; !stopped; hellos++) {
            if (membership
                            .ask(replyTo -> new Message.Hello(node.version(), membership.node(), jobs, replyTo))
                            .orElse(null)
                    instanceof Message.Greeting greeting) {
                if (!node.version().equals(greeting.version())) {
                    throw new InputError("qpsim: refused by explore at " + where() + ": it runs "
                            + String.valueOf(greeting.version()).replaceAll("\\p{Cc}", " ") + ", and this is "
                            + node.version() + "; use one build everywhere");
                }
                return true;
            }
            if (hellos == HELLOS_BEFORE_HINT) {
                log.accept("no answer yet; if explore runs there, check that "
                        + (node.tls().isPresent()
                                ? "its certificate has the same authority and common name as ours"
                                : "it runs as this user, with the credentials in " + OwnCredentials.folder()
                                        + ", or give both the same --tls"));
            }
        }
        return false;
    }

    private String where() {
        return Node.describe(Node.pekkoAddress(coordinator));
    }
}
