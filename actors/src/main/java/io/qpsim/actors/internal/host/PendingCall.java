package io.qpsim.actors.internal.host;

import io.qpsim.codes.Errno;
import io.qpsim.verbs.Call;
import java.util.Optional;
import java.util.function.Consumer;

/** A call's result. Other actors carry it about, but only its host touches it. */
public final class PendingCall implements Call {
    private Optional<Errno> result = Optional.empty();
    private Consumer<Errno> then = errno -> {};

    @Override
    public Optional<Errno> result() {
        return result;
    }

    public void complete(Errno errno) {
        result = Optional.of(errno);
        then.accept(errno);
    }

    void then(Consumer<Errno> action) {
        result.ifPresentOrElse(action, () -> then = then.andThen(action));
    }
}
