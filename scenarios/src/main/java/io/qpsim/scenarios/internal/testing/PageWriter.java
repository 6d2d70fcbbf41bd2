package io.qpsim.scenarios.internal.testing;

import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes the HTML report of a failed test. It is a service, because the code of the page depends on this package. */
public interface PageWriter {
    /** {@code events} are the last of the run, and {@code text} says why it failed. */
    record FailedTest(String name, Transport transport, long seed, String text, List<Event> events) {}

    void write(FailedTest test, OutputStream out) throws IOException;
}
