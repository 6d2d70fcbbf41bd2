package io.qpsim.scenarios.internal.testing;

import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import io.qpsim.wire.Capture;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.function.Consumer;

/** The latest events of a test's run, kept in case it fails. */
public final class Evidence implements Consumer<Event> {

    private static final String FOLDER_PROPERTY = "qpsim.reports";
    private static final int MOST_EVENTS = 50_000;

    private final Transport transport;
    private final ArrayDeque<Event> events = new ArrayDeque<>();

    public Evidence(Transport transport) {
        this.transport = transport;
    }

    @Override
    public synchronized void accept(Event event) {
        if (events.size() == MOST_EVENTS) {
            events.remove();
        }
        events.add(event);
    }

    /** Beside the test reports. */
    public static Path folder() {
        return Path.of(System.getProperty(FOLDER_PROPERTY, "target/surefire-reports"))
                .toAbsolutePath();
    }

    /** Writes the capture and the trace, and says where they are. A full disk must not hide why the test failed. */
    public String save(String name) {
        try {
            return "The trace is " + write(name) + ", and the capture is the .pcapng beside it";
        } catch (UncheckedIOException e) {
            return "The capture and the trace could not be written: " + e.getCause();
        }
    }

    /** Returns the path of the trace. */
    public synchronized Path write(String name) {
        Path base = folder().resolve(name.replaceAll("[^\\w.-]", "_"));
        try {
            Files.createDirectories(folder());
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(Path.of(base + ".pcapng")))) {
                Capture capture = new Capture(out, transport);
                events.forEach(capture);
                capture.finish();
            }
            return Files.write(
                    Path.of(base + ".trace"),
                    events.stream()
                            .map(event -> "#" + event.id().number() + " <#"
                                    + event.cause().number() + " " + event)
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
