package io.qpsim.scenarios.internal.report;

import java.util.List;
import java.util.Map;

/** A packet's or a message's bytes, and the headers in them. */
public record Dissection(Clip bytes, List<Section> sections) {
    /** A header, a payload or a trailer, with its fields in order. */
    public record Section(String name, int offset, int length, Map<String, Value> fields) {}

    /** What a field says, and the bytes of the packet that hold it. */
    public record Value(String text, int offset, int length) {}
}
