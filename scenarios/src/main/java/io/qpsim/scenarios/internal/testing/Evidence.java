package io.qpsim.scenarios.internal.testing;

import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import io.qpsim.trace.EventId;
import io.qpsim.wire.Capture;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.ServiceLoader;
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

    /** Writes the files, and says where they are. A full disk must not hide why the test failed. */
    public String save(String name, long seed, String failure) {
        try {
            return "The trace is " + write(name, seed, failure)
                    + ", with the capture (.pcapng) and the report (.html) beside it";
        } catch (UncheckedIOException e) {
            return "The trace, the capture and the report could not all be written: " + e.getCause();
        }
    }

    /** Returns the path of the trace. */
    public synchronized Path write(String name, long seed, String failure) {
        String stem = name.replaceAll("[^\\w.-]", "_");
        Path trace = folder().resolve(stem + ".trace");
        try {
            Files.createDirectories(folder());
            Files.write(trace, events.stream().map(Evidence::lineOf).toList());
            try (OutputStream out = open(stem + ".pcapng")) {
                Capture capture = new Capture(out, transport);
                events.forEach(capture);
                capture.finish();
            }
            PageWriter.FailedTest test = new PageWriter.FailedTest(stem, transport, seed, failure, List.copyOf(events));
            for (PageWriter page : ServiceLoader.load(PageWriter.class, Evidence.class.getClassLoader())) {
                try (OutputStream out = open(stem + ".html")) {
                    page.write(test, out);
                }
            }
            return trace;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static OutputStream open(String file) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(folder().resolve(file)));
    }

    private static String lineOf(Event event) {
        return "#" + event.id().number()
                + (event.cause().equals(EventId.NONE)
                        ? ""
                        : " <#" + event.cause().number()) + " " + event;
    }
}
