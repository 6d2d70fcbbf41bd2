package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;
import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Errno;
import io.qpsim.codes.Transport;
import io.qpsim.trace.Event;
import io.qpsim.verbs.AsyncEvent;
import io.qpsim.verbs.CmEvent;
import io.qpsim.verbs.DeviceAttributes;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.PortAttributes;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Bytes;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The device, its port and its async events. */
final class DeviceCalls {
    static final ObjectTable.Type<Context> CONTEXT = new ObjectTable.Type<>(ObjectTable.Kind.CONTEXT, Context.class);

    /** The codes of {@code active_width} and {@code active_speed}, with their lanes and Gbit/s. */
    private record Grade(int code, double size) {}

    private static final List<Grade> WIDTHS =
            List.of(new Grade(2, 4), new Grade(1, 1), new Grade(16, 2), new Grade(4, 8));
    private static final List<Grade> SPEEDS = List.of(
            new Grade(1, 2.5),
            new Grade(2, 5),
            new Grade(4, 10),
            new Grade(16, 14),
            new Grade(32, 25),
            new Grade(64, 50),
            new Grade(128, 100));

    /** An open device. */
    static final class Context {
        private final ArrayDeque<AsyncEvent> events = new ArrayDeque<>(0);
    }

    private DeviceCalls() {}

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                named("query_device", (process, request) -> describe(process.host)),
                plain("open_device", DeviceCalls::open),
                named("close_device", DeviceCalls::close),
                plain("check_context", (process, request) -> process.objects.get(request.word(), CONTEXT)),
                named("query_port", DeviceCalls::queryPort),
                named(
                        "query_gid",
                        (process, request) -> Reply.of()
                                .and(entry(portOf(process, request).gids(), request.number(), "GID"))
                                .and(process.host.transport() == Transport.ROCE)),
                named(
                        "query_pkey",
                        (process, request) ->
                                Reply.of(entry(portOf(process, request).pkeys(), request.number(), "P_Key"))),
                named("path_back", DeviceCalls::pathBack),
                named("get_async_event", DeviceCalls::nextEvent));
    }

    /** Keeps an async event for the process if it may see it. Those of the port and the device are everyone's. */
    static boolean claims(ProgramProcess process, Event.Detail item) {
        ObjectTable objects = process.objects;
        if (item instanceof WorkCompletion done) {
            return objects.holds(done.qp()) || done.srq().filter(objects::holds).isPresent();
        }
        if (item instanceof CmEvent event) {
            return event.listener().or(event::id).filter(objects::holds).isPresent();
        }
        if (!(item instanceof AsyncEvent event)) {
            return false;
        }
        Optional<Object> element = elementOf(event);
        if (element.isEmpty()) {
            objects.all(CONTEXT).forEach(context -> context.events.add(event));
        }
        if (element.filter(objects::holds).isEmpty()) {
            return false;
        }
        requireNonNull(process.contextOf.get(element.get())).events.add(event);
        return true;
    }

    /** The events of an object go with it. */
    static void forget(ProgramProcess process, Object element) {
        Context context = process.contextOf.remove(element);
        if (context != null) {
            context.events.removeIf(event -> elementOf(event).equals(Optional.of(element)));
        }
    }

    private static Optional<Object> elementOf(AsyncEvent event) {
        return Optional.<Object>empty().or(event::qp).or(event::cq).or(event::srq);
    }

    private static Reply describe(HostActor host) {
        DeviceAttributes device = host.device();
        return Reply.of()
                .and(Bytes.utf8(device.name()))
                .and(host.transport() == Transport.IWARP)
                .and(device.hasXrc())
                .and(
                        device.guid(),
                        device.vendorId(),
                        device.vendorPartId(),
                        device.maxQueueDepth(),
                        device.maxCqDepth(),
                        device.maxSges(),
                        device.maxIrd(),
                        device.maxOrd())
                .and(device.hasAtomics());
    }

    private static void open(ProgramProcess process, Request request) {
        long address = request.word();
        Context context = new Context();
        Descriptor descriptor = process.openChannel(request, () -> !context.events.isEmpty());
        process.objects.put(address, CONTEXT, context, context, () -> process.closeChannel(descriptor));
    }

    /** With the last context goes all that was made through any. */
    private static Reply close(ProgramProcess process, Request request) {
        Reply reply = process.objects.destroy(request.word(), CONTEXT);
        if (process.objects.all(CONTEXT).isEmpty()) {
            QpCalls.noteConnections(process);
            process.notice(
                    HostEvent.Finding.Kind.LEAKED_OBJECTS,
                    "closed the device without destroying ",
                    process.objects.describeLeft(DeviceCalls::needsAContext));
            process.objects.releaseAll(DeviceCalls::needsAContext);
        }
        return reply;
    }

    private static boolean needsAContext(ObjectTable.Kind kind) {
        return kind != ObjectTable.Kind.ID && kind != ObjectTable.Kind.EVENT_CHANNEL;
    }

    private static PortAttributes portOf(ProgramProcess process, Request request) {
        process.objects.get(request.word(), CONTEXT);
        Abi.requirePort(request.word());
        return process.host.port();
    }

    private static <T> T entry(List<T> table, int index, String what) {
        Checks.require(index >= 0 && index < table.size(), Errno.EINVAL, "the port has no " + what + " " + index);
        return table.get(index);
    }

    /** The rate is the nearest that InfiniBand has. */
    private static Reply queryPort(ProgramProcess process, Request request) {
        PortAttributes port = portOf(process, request);
        Map.Entry<Grade, Grade> nearest = WIDTHS.stream()
                .flatMap(width -> SPEEDS.stream().map(speed -> Map.entry(width, speed)))
                .min(Comparator.comparingDouble(rate ->
                        Math.abs(rate.getKey().size * rate.getValue().size - (double) port.bitsPerSecond() / 1e9)))
                .orElseThrow();
        return Reply.of()
                .and(port.isActive())
                .and(
                        port.lid(),
                        Abi.mtuCode(port.activeMtu()),
                        port.gids().size(),
                        port.pkeys().size(),
                        nearest.getKey().code,
                        nearest.getValue().code);
    }

    private static Reply pathBack(ProgramProcess process, Request request) {
        portOf(process, request);
        return Abi.putPath(
                Reply.of(), Optional.of(process.host.provider.addresses().pathBack(request.number(), request.bytes())));
    }

    private static Reply nextEvent(ProgramProcess process, Request request) {
        AsyncEvent event = process.objects.get(request.word(), CONTEXT).events.poll();
        if (event == null) {
            return Reply.nothingYet();
        }
        long port = event.type() == AsyncEventType.DEVICE_FATAL ? 0 : 1;
        return Reply.of(
                Abi.numberOf(event.type()),
                elementOf(event).map(process.objects::addressOf).orElse(port));
    }
}
