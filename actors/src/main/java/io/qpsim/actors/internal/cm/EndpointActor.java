package io.qpsim.actors.internal.cm;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.cpl.Cpl;
import io.qpsim.actors.internal.cpl.OptionWords;
import io.qpsim.actors.internal.device.Adapter;
import io.qpsim.actors.internal.device.Device;
import io.qpsim.actors.internal.device.RdmaStream;
import io.qpsim.actors.internal.device.TidTable;
import io.qpsim.actors.internal.host.ConnectionActor;
import io.qpsim.actors.internal.host.EndpointMessage;
import io.qpsim.actors.internal.host.ListenerMessage;
import io.qpsim.actors.internal.host.PendingCall;
import io.qpsim.actors.internal.host.QpHandle;
import io.qpsim.actors.internal.host.Upcall;
import io.qpsim.actors.internal.qp.IwarpState;
import io.qpsim.actors.internal.qp.QpActor;
import io.qpsim.actors.internal.runtime.Address;
import io.qpsim.actors.internal.terminate.Terminator;
import io.qpsim.actors.internal.terminate.Verdict;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.iwarp.ProtocolFault;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.QpType;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The actor of one {@link Endpoint}. The driver changes a QP's state under the endpoint's lock; here that is a message,
 * so until the QP has answered, later outputs and all inputs wait.
 */
public final class EndpointActor extends ConnectionActor {

    public record FromAdapter(Cpl.ToHost cpl) implements EndpointMessage {}

    public record Atid(OptionalInt atid) implements EndpointMessage {}

    public record ArpFailed() implements EndpointMessage {}

    public record Removed() implements EndpointMessage {}

    record RequestDropped(DeviceProfile.Bug bug) implements EndpointMessage {}

    public record Terminated(boolean close, boolean underDeadline) implements EndpointMessage {}

    public record DeadlinePassed(boolean reset) implements EndpointMessage {}

    /** What the endpoint waits for. */
    public sealed interface Answer extends EndpointMessage {}

    public record QpMoved() implements Answer {}

    public record QpAnswer(boolean inRts, boolean receivesPosted) implements Answer {}

    public record SetupVerdict(Verdict verdict) implements Answer {}

    private final Adapter adapter;
    private final Cpl.Tuple tuple;
    private final Endpoint endpoint;
    private final Timer timer = timer(this::onTimer);
    private final ArrayDeque<Runnable> heldOutputs = new ArrayDeque<>(0);

    private Runnable open = () -> {};
    private Offer offer = Offer.NOTHING;
    private @Nullable Address<ListenerMessage> listener;
    private boolean holdsListener;
    private boolean holdsL2tEntry;

    private @Nullable RdmaStream stream;

    private boolean waiting;
    private boolean timerDue;

    private EndpointActor(Adapter adapter, Cpl.Tuple tuple) {
        super(adapter.site, new Address<>(), adapter.host, tuple.connection());
        this.adapter = adapter;
        this.tuple = tuple;

        endpoint = new Endpoint(adapter.profile, new Outputs());
    }

    public static EndpointActor active(Adapter adapter, Cpl.Tuple tuple, QpHandle qp, Offer offer, PendingCall call) {
        EndpointActor actor = new EndpointActor(adapter, tuple);
        actor.serve(qp, call);
        actor.offer = offer;
        actor.open = () -> actor.tell(adapter.tids, new TidTable.TakeAtid(actor.self()));
        return actor;
    }

    /** The listener has taken the L2T entry. */
    static EndpointActor passive(
            Adapter adapter, Cpl.Tuple tuple, Address<ListenerMessage> listener, Cpl.PassAcceptRpl accept) {
        EndpointActor actor = new EndpointActor(adapter, tuple);
        actor.listener = listener;
        actor.holdsListener = true;
        actor.holdsL2tEntry = true;
        actor.open = () -> actor.endpoint.opening.acceptSyn(accept);
        return actor;
    }

    @Override
    protected void start() {
        noteHeld(true);
        open.run();
    }

    @Override
    protected void handle(EndpointMessage message) {
        if (message instanceof Answer answer) {
            resume(answer);
        } else if (waiting) {
            stash(message);
        } else {
            dispatch(message);
        }
    }

    private void dispatch(EndpointMessage message) {
        if (message instanceof FromAdapter up) {
            endpoint.onCpl(up.cpl);
        } else if (message instanceof Atid taken) {
            connect(taken.atid);
        } else if (message instanceof ArpFailed) {
            endpoint.opening.onArpFailure();
        } else if (message instanceof RequestDropped dropped) {
            endpoint.opening.onRequestDropped(dropped.bug);
        } else if (message instanceof EndpointMessage.Accept accept) {
            serve(accept.qp(), accept.call());
            endpoint.opening.accept(accept.offer());
        } else if (message instanceof EndpointMessage.Reject reject) {
            serve(reject.call());
            endpoint.opening.reject(reject.privateData());
        } else if (message instanceof EndpointMessage.Disconnect disconnect) {
            endpoint.onDisconnect(disconnect.abrupt());
        } else if (message instanceof EndpointMessage.Quiesce quiesce) {
            endpoint.onQuiesce(quiesce.quiesce());
        } else if (message instanceof Terminated terminated) {
            endpoint.onTerminated(terminated.close, terminated.underDeadline);
        } else if (message instanceof DeadlinePassed passed) {
            endpoint.onDeadline(passed.reset);
        } else if (message instanceof Removed) {
            stop();
        }
    }

    private void resume(Answer answer) {
        waiting = false;
        while (!waiting && !heldOutputs.isEmpty()) {
            heldOutputs.remove().run();
        }
        if (answer instanceof QpAnswer rts) {
            stream = rts.inRts ? stream : null;
            endpoint.opening.onQpAnswer(rts.inRts, rts.receivesPosted);
        } else if (answer instanceof SetupVerdict setup) {
            setup.verdict.sent().ifPresent(cause -> tell(adapter.host, new Upcall.TerminatedInSetup(qp(), cause)));
            endpoint.opening.onSetupVerdict(setup.verdict.terminate());
        }
        unstash(() -> !waiting, this::dispatch);
        if (timerDue) {
            onTimer();
        }
    }

    private void onTimer() {
        timerDue = waiting;
        if (!waiting) {
            endpoint.onTimer();
        }
    }

    private void connect(OptionalInt atid) {
        OptionalInt l2tIndex = atid.isPresent() ? adapter.l2t.take(tuple.peer().address()) : OptionalInt.empty();
        holdsL2tEntry = l2tIndex.isPresent();
        if (!holdsL2tEntry) {
            if (atid.isPresent()) {
                emit(origin(), adapter.noNextHopEntry());
            }
            atid.ifPresent(unused -> tell(adapter.tids, new TidTable.FreeAtid(unused)));
            endpoint.opening.connect(Optional.empty(), offer);
            return;
        }
        oweAnswer();
        int window = adapter.profile.tcp().receiveWindow();
        endpoint.opening.connect(
                Optional.of(new Cpl.ActOpenReq(
                        atid.getAsInt(),
                        tuple.localPort(),
                        tuple.peerPort(),
                        tuple.localIp(),
                        tuple.peerIp(),
                        OptionWords.opt0h(adapter.site.port().mtu(), window, l2tIndex.getAsInt()),
                        OptionWords.opt0l(OptionWords.CONNECT_TOS, window),
                        0,
                        OptionWords.OPT2)),
                offer);
    }

    private final class Outputs implements EndpointOutputs {
        private void inOrder(Runnable output) {
            if (waiting) {
                heldOutputs.add(output);
            } else {
                output.run();
            }
        }

        @Override
        public void send(Cpl.ToAdapter cpl) {
            inOrder(() -> adapter.send(EndpointActor.this, origin(), cpl));
        }

        @Override
        public void transmit(Cpl.TxData cpl, Content content) {
            inOrder(() -> adapter.device.tell(new Device.Transmit(cpl, content), emit(origin(), cpl)));
        }

        @Override
        public void note(Event.Detail detail) {
            inOrder(() -> emit(origin(), detail));
        }

        @Override
        public void startTimer() {
            timerDue = false;
            timer.startAt(now() + adapter.profile.mpa().timeout().toNanos());
        }

        @Override
        public void stopTimer() {
            timerDue = false;
            timer.stop();
        }

        @Override
        public void freeAtid(int atid) {
            inOrder(() -> tell(adapter.tids, new TidTable.FreeAtid(atid)));
        }

        @Override
        public void requested(Offer shown, int roomForPrivateData) {
            holdsListener = false;
            tell(
                    requireNonNull(listener),
                    new ListenerActor.Requested(new Request(
                            self(),
                            tuple.connection(),
                            shown,
                            roomForPrivateData,
                            roomForPrivateData,
                            QpType.RC::equals)));
        }

        @Override
        public void returned(Errno errno) {
            inOrder(() -> returnFromCall(errno));
        }

        @Override
        public void upcall(CmEventType type, Errno status, Offer shown) {
            inOrder(() -> {
                report(type, status, shown, OptionalInt.empty());
                if (type == CmEventType.ESTABLISHED) {
                    tell(adapter.terminator, new Terminator.Opened(requireNonNull(stream)));
                }
            });
        }

        @Override
        public void qpToRts(int hwtid, Agreement agreement, int mss) {
            String peer = adapter.site.port().neighbour(tuple.peer().address()).orElseThrow();
            stream = new RdmaStream(hwtid, origin(), peer, agreement, mss, self(), qp().actor());
            ask(qp().actor(), new QpActor.ToRts(stream));
        }

        @Override
        public void moveQp(IwarpState target, boolean byApplication) {
            inOrder(() -> {
                if (stream != null) {
                    ask(stream.qp(), new QpActor.Move(stream, target, byApplication));
                }
            });
        }

        @Override
        public void raise(ProtocolFault fault) {
            inOrder(() -> ask(adapter.terminator, new Terminator.RaiseInSetup(self(), origin(), fault)));
        }

        @Override
        public void letGo() {
            inOrder(() -> {
                if (stream != null) {
                    tell(adapter.terminator, new Terminator.Closed(stream));
                }
                stream = null;
                letGoOfQp();
            });
        }

        @Override
        public void free(OptionalInt hwtid, boolean leaksListener) {
            inOrder(() -> {
                noteHeld(false);
                if (holdsL2tEntry) {
                    adapter.l2t.release(tuple.peer().address());
                }
                tell(adapter.tids, new TidTable.Remove(hwtid, origin(), self()));
                if (listener == null) {
                    tell(adapter.host, new Upcall.PortFreed(tuple.localPort()));
                } else {
                    tell(listener, new ListenerActor.ChildFreed(holdsListener && !leaksListener));
                }
            });
        }

        private <M> void ask(Address<M> other, M question) {
            waiting = true;
            tell(other, question);
        }
    }
}
