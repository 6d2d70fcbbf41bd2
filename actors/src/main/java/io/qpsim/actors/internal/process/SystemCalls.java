package io.qpsim.actors.internal.process;

import static io.qpsim.actors.internal.process.Operations.named;
import static io.qpsim.actors.internal.process.Operations.plain;
import static java.util.stream.Collectors.joining;

import io.qpsim.actors.internal.host.NodeActor;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.VerbsException;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Names, files, process ids, random bytes and the exit. */
final class SystemCalls {
    private static final Ipv4Address LOOPBACK = new Ipv4Address(0x7F000001);

    private SystemCalls() {}

    static Map<String, Operations.Handler> all() {
        return Map.ofEntries(
                named("host_name", (process, request) -> Reply.of().and(Bytes.utf8(process.host.name()))),
                named("look_up", SystemCalls::lookUp),
                plain("set_aside", (process, request) -> process.objects.setAside(request.word())),
                plain("exit", SystemCalls::onExit),
                named(
                        "link",
                        (process, request) -> Reply.of(
                                process.host.site().run().options().link().mtu())),
                plain(
                        "write_files",
                        (process, request) ->
                                HostFiles.writeOnce(process.family.tree.folder.resolve("root"), process.host)),
                named("real_id", (process, request) -> Reply.of(process.family.realIdOf(request.number()))),
                named("virtual_id", (process, request) -> Reply.of(process.family.virtualIdOf(request.number()))),
                named("random", (process, request) -> Reply.of(process.family.random.next())));
    }

    private static Reply lookUp(ProgramProcess process, Request request) {
        String name = request.bytes().toUtf8();
        Ipv4Address address = process.family
                .program
                .launcher
                .find(name.isEmpty() ? process.host.name() : name)
                .map(NodeActor::address)
                .or(() -> Optional.of(LOOPBACK).filter(own -> name.equalsIgnoreCase("localhost")))
                .orElseThrow(() -> new VerbsException(Errno.ENOENT, "no host is named " + Vocabulary.quote(name)));
        return Reply.of(address.bits());
    }

    private static void onExit(ProgramProcess process, Request request) {
        String events = Stream.of("completion", "connection", "async")
                .flatMap(kind -> {
                    int count = request.number();
                    return count <= 0
                            ? Stream.empty()
                            : Stream.of(count + " " + kind + (count == 1 ? " event" : " events"));
                })
                .collect(joining(", "));
        process.notice(HostEvent.Finding.Kind.UNACKNOWLEDGED_EVENTS, "ended without acknowledging ", events);
        process.notice(
                HostEvent.Finding.Kind.LEAKED_OBJECTS,
                "ended without destroying ",
                process.objects.describeLeft(kind -> true));
    }
}
