package io.qpsim.scenarios.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.trace.Event;
import io.qpsim.verbs.HostEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Two loopback addresses and a TCP port that no other test or build uses, and live runs on them. */
final class Loopback {
    private static final AtomicInteger NEXT = new AtomicInteger();

    final String server = freshAddress();
    final String client = freshAddress();
    final int port;
    private final Path folder;

    Loopback(Path folder) {
        this.folder = folder;
        try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getByName(server))) {
            port = probe.getLocalPort();
        } catch (IOException e) {
            abort("this system has only 127.0.0.1 on loopback");
            throw new UncheckedIOException(e);
        }
    }

    /** A scenario of one host, named {@code host}. SERVER, CLIENT and PORT in it stand for ours. */
    Scenario read(Transport transport, String address, String steps, String... topLevel) throws IOException {
        return read(
                transport,
                "qpsim: 1\nhosts:\n  host:\n    address: " + address + "\n" + steps.indent(4)
                        + String.join("\n", topLevel));
    }

    Scenario read(Transport transport, String text) throws IOException {
        Path file = Files.writeString(
                Files.createTempFile(folder, "live", ".yaml"),
                text.replace("SERVER", server).replace("CLIENT", client).replace("PORT", Integer.toString(port)));
        Settings settings = Settings.defaults();
        return new ScenarioReader(settings, settings.defaultProfile(), List.of(transport), true, false)
                .read(file)
                .get(0);
    }

    static Result run(Scenario scenario) {
        return Runner.run(scenario, 1, false, simulation -> {});
    }

    static CompletableFuture<Result> start(Scenario scenario, Consumer<Event> observer) {
        return CompletableFuture.supplyAsync(
                () -> Runner.run(scenario, 2, false, simulation -> simulation.observe(observer)),
                task -> new Thread(task).start());
    }

    /** Starts a run, and returns when it has posted something: a server does so once it listens. */
    static CompletableFuture<Result> serve(Scenario scenario) throws InterruptedException {
        CountDownLatch ready = new CountDownLatch(1);
        Consumer<Event> watch = event -> {
            if (event.detail() instanceof HostEvent.Posted
                    || (event.detail() instanceof HostEvent.Called call
                            && scenario.hosts().get(0).profile().isEmpty()
                            && call.call().startsWith("listen"))) {
                ready.countDown();
            }
        };
        CompletableFuture<Result> result = start(scenario, watch).whenComplete((ended, thrown) -> ready.countDown());
        ready.await();
        return result;
    }

    static void bothPass(Scenario server, Scenario client) throws InterruptedException {
        CompletableFuture<Result> served = serve(server);
        assertThat(run(client).failure()).as("the client").isEmpty();
        assertThat(served.join().failure()).as("the server").isEmpty();
    }

    private static String freshAddress() {
        long process = ProcessHandle.current().pid();
        return "127.%d.%d.%d".formatted(1 + process / 256 % 250, process % 256, 1 + NEXT.getAndIncrement() % 250);
    }
}
