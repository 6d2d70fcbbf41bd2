package io.qpsim.actors.internal.iwarp.cpl;

import static java.util.Objects.requireNonNull;

import io.qpsim.codes.CplStatus;
import io.qpsim.streams.internal.model.BitField;
import io.qpsim.wire.Bytes;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The name, fields and bytes of one kind of {@link Cpl}, read from its record. Only observers come here. */
public final class CplCodec {
    private static final int WR_HEADER = 8;
    private static final int COMPL = 1 << 21;
    private static final Map<Class<?>, CplCodec> ALL = new LinkedHashMap<>();

    static {
        addAll(Cpl.class);
    }

    /** A field with no place of its own has a size of 0. */
    private record Slot(int offset, int size, Function<Object, Object> value) {}

    private final String name;
    private final Cpl.Layout layout;
    private final Map<String, Slot> slots = new LinkedHashMap<>();
    private final Map<String, Slot> aliases = new LinkedHashMap<>();
    private Function<Object, Object> data = message -> Bytes.EMPTY;

    private CplCodec(Class<?> type) {
        name = snakeCase(type.getSimpleName()).toUpperCase(Locale.ROOT);
        layout = type.getAnnotation(Cpl.Layout.class);
        Slot tid = new Slot(0, 0, message -> ((Cpl) message).tid());
        slots.put(layout.tid(), tid);
        aliases.put("tid", tid);
        addFields(type, Function.identity());
        for (Method method : type.getDeclaredMethods()) {
            String field = method.getName();
            if (List.of("status", "credits", "atid", "stid").contains(field) && !slots.containsKey(field)) {
                aliases.put(field, new Slot(0, 0, message -> call(method, message)));
            }
        }
    }

    static CplCodec of(Cpl message) {
        return requireNonNull(ALL.get(message.getClass()));
    }

    public static String nameOf(Class<? extends Cpl> type) {
        return requireNonNull(ALL.get(type)).name;
    }

    public static Map<String, List<String>> catalog() {
        Map<String, List<String>> catalog = new TreeMap<>();
        ALL.values()
                .forEach(codec -> catalog.put(
                        codec.name,
                        Stream.concat(codec.slots.keySet().stream(), codec.aliases.keySet().stream())
                                .toList()));
        return catalog;
    }

    public static List<String> faultable() {
        return ALL.values().stream()
                .filter(codec -> codec.layout.wr() == 0 && codec.slots.containsKey("status"))
                .map(codec -> codec.name)
                .sorted()
                .toList();
    }

    /** Empty for a field that is worked out from others, or that the message lacks. */
    public static Optional<BitField> placeOf(Cpl message, String field) {
        CplCodec codec = of(message);
        Cpl.Layout layout = codec.layout;
        if (field.equals("tid") || field.equals(layout.tid())) {
            return layout.opcode() >= 0
                    ? Optional.of(new BitField((layout.wr() == 0 ? 0 : WR_HEADER) + 1, 3))
                    : layout.tidInWr() ? Optional.of(new BitField(4, 3)) : Optional.empty();
        }
        return Optional.ofNullable(codec.slots.get(field)).map(slot -> new BitField(slot.offset, slot.size));
    }

    String name() {
        return name;
    }

    OptionalLong field(Cpl message, String field) {
        Slot slot = slots.getOrDefault(field, aliases.get(field));
        return slot == null ? OptionalLong.empty() : OptionalLong.of(bits(slot.value.apply(message)));
    }

    /** Before the queue layer adds its bits, and with unused bytes zero. */
    Bytes encode(Cpl message) {
        ByteBuffer out = ByteBuffer.allocate(layout.size());
        if (layout.wr() != 0) {
            out.putInt(layout.wr() << 24 | (message instanceof Cpl.TxData ? COMPL : 0))
                    .putInt(layout.tidInWr() ? message.tid() << 8 : 0);
        }
        if (layout.opcode() >= 0) {
            out.putInt(layout.wr() == 0 ? 0 : WR_HEADER, layout.opcode() << 24 | message.tid());
        }
        for (Slot slot : slots.values()) {
            long bits = bits(slot.value.apply(message));
            for (int i = 0; i < slot.size; i++) {
                out.put(slot.offset + i, (byte) (bits >>> (8 * (slot.size - 1 - i))));
            }
        }
        return Bytes.wrap(out.array()).concat((Bytes) data.apply(message));
    }

    String describe(Cpl message) {
        StringBuilder text = new StringBuilder(name);
        slots.forEach((field, slot) -> {
            Object value = slot.value.apply(message);
            boolean word = slot.size > 2 && bits(value) > 9;
            text.append(' ').append(field).append('=').append(word ? "0x" + Long.toHexString(bits(value)) : value);
        });
        return text.toString();
    }

    private static void addAll(Class<?> type) {
        if (type.isRecord()) {
            ALL.put(type, new CplCodec(type));
        } else {
            List.of(type.getPermittedSubclasses()).forEach(CplCodec::addAll);
        }
    }

    private void addFields(Class<?> type, Function<Object, Object> owner) {
        for (RecordComponent part : type.getRecordComponents()) {
            Function<Object, Object> value = owner.andThen(holder -> call(part.getAccessor(), holder));
            Cpl.At at = part.getAnnotation(Cpl.At.class);
            if (at != null) {
                slots.put(snakeCase(part.getName()), new Slot(at.value(), at.size(), value));
            } else if (part.getType() == Cpl.Tuple.class) {
                addFields(Cpl.Tuple.class, value);
            } else if (part.getType() == Bytes.class) {
                data = value;
            }
        }
    }

    private static Object call(Method accessor, Object holder) {
        try {
            return accessor.invoke(holder);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(accessor.toString(), e);
        }
    }

    private static long bits(Object value) {
        if (value instanceof CplStatus status) {
            return status.number();
        }
        return value instanceof Integer word ? Integer.toUnsignedLong(word) : (Long) value;
    }

    private static String snakeCase(String camelCase) {
        return camelCase.replaceAll("(?<=.)(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }
}
