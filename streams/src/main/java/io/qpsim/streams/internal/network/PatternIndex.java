package io.qpsim.streams.internal.network;

import io.qpsim.wire.Field;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the few patterns that a packet may match, so that a packet costs the same however many there are. */
final class PatternIndex<T> {
    /** The parts of a packet for which a pattern allows just one value. */
    private record Shape(boolean from, boolean to, List<Field<?>> fields) {
        List<Object> keyOf(Packet packet) {
            List<Object> key = new ArrayList<>(List.of(from ? packet.from() : "", to ? packet.to() : ""));
            fields.forEach(field -> packet.get(field).ifPresent(key::add));
            return key;
        }
    }

    private final Map<Shape, Map<List<Object>, List<T>>> shapes = new LinkedHashMap<>();

    /** Returns what takes the item out again. */
    Runnable add(PacketPattern pattern, T item) {
        boolean from = pattern.senders().size() == 1;
        boolean to = pattern.receivers().size() == 1;
        List<Object> key = new ArrayList<>(List.of(
                from ? pattern.senders().get(0) : "", to ? pattern.receivers().get(0) : ""));
        List<Field<?>> fields = new ArrayList<>();
        pattern.fields().forEach((field, values) -> {
            if (values.size() == 1) {
                fields.add(field);
                key.add(values.get(0));
            }
        });
        List<T> alike = shapes.computeIfAbsent(new Shape(from, to, fields), unused -> new HashMap<>())
                .computeIfAbsent(key, unused -> new ArrayList<>(1));
        alike.add(item);
        return () -> alike.remove(item);
    }

    List<T> candidates(Packet packet) {
        List<T> found = new ArrayList<>();
        shapes.forEach((shape, items) -> found.addAll(items.getOrDefault(shape.keyOf(packet), List.of())));
        return found;
    }
}
