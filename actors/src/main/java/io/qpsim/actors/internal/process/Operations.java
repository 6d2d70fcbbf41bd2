package io.qpsim.actors.internal.process;

import static java.util.Objects.requireNonNull;

import io.qpsim.verbs.VerbsException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What programs can ask, by the names that {@code src/main/c} uses. */
final class Operations {
    private static final Map<String, Handler> BY_NAME = new HashMap<>();

    /** Reads its arguments in order. It refuses with a {@link VerbsException}, or with a {@link Misuse}. */
    interface Handler {
        Answer serve(ProgramProcess process, Request request);
    }

    static {
        Stream.of(
                        SystemCalls.all(),
                        Timers.all(),
                        RemoteCommands.all(),
                        Sockets.all(),
                        DeviceCalls.all(),
                        MemoryCalls.all(),
                        CqCalls.all(),
                        QpCalls.all(),
                        SrqCalls.all(),
                        PostCalls.all(),
                        CmCalls.all())
                .forEach(BY_NAME::putAll);
    }

    private Operations() {}

    static Answer serve(ProgramProcess process, Request request) {
        return requireNonNull(BY_NAME.get(request.operation), request.operation).serve(process, request);
    }

    static Map.Entry<String, Handler> named(String name, Handler handler) {
        return Map.entry(name, handler);
    }

    /** One that answers at once, and with nothing but its errno. */
    static Map.Entry<String, Handler> plain(String name, BiConsumer<ProgramProcess, Request> action) {
        return named(name, (process, request) -> {
            action.accept(process, request);
            return Reply.of();
        });
    }

    static Map.Entry<String, Handler> destroying(String name, ObjectTable.Type<?> type) {
        return named(name, (process, request) -> process.objects.destroy(request.word(), type));
    }
}
