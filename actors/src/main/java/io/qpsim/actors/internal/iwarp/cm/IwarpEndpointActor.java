package io.qpsim.actors.internal.iwarp.cm;

import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.adapter.CmNews;
import io.qpsim.actors.internal.adapter.ConnectionActor;
import io.qpsim.actors.internal.adapter.EndpointCommand;
import io.qpsim.actors.internal.adapter.ListenerCommand;
import io.qpsim.actors.internal.adapter.Offer;
import io.qpsim.actors.internal.adapter.ProviderAddress;
import io.qpsim.actors.internal.adapter.QpActor;
import io.qpsim.actors.internal.adapter.QpCommand;
import io.qpsim.actors.internal.adapter.Request;
import io.qpsim.actors.internal.adapter.Terminator;
import io.qpsim.actors.internal.iwarp.cpl.Cpl;
import io.qpsim.actors.internal.iwarp.cpl.OptionWords;
import io.qpsim.actors.internal.iwarp.device.EndpointSignal;
import io.qpsim.actors.internal.iwarp.device.ListenerSignal;
import io.qpsim.actors.internal.iwarp.device.PortInput;
import io.qpsim.actors.internal.iwarp.device.QpSignal;
import io.qpsim.actors.internal.iwarp.device.RdmaStream;
import io.qpsim.actors.internal.iwarp.device.Rnic;
import io.qpsim.actors.internal.iwarp.device.TerminateDriver;
import io.qpsim.actors.internal.iwarp.device.TidTable;
import io.qpsim.actors.internal.iwarp.rdmap.Agreement;
import io.qpsim.actors.internal.iwarp.rdmap.IwarpState;
import io.qpsim.actors.internal.iwarp.rdmap.Verdict;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Content;
import io.qpsim.streams.internal.model.ProtocolFault;
import io.qpsim.streams.internal.model.Recipient;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpType;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The actor of one {@link Endpoint}. The driver changes a QP's state under the endpoint's lock; here that is a message,
 * so until the QP has answered, later outputs and all inputs wait.
 */
public final class IwarpEndpointActor extends ConnectionActor<EndpointSignal> {
    private final Rnic rnic;
    private final Cpl.Tuple tuple;
    private final Endpoint endpoint;
    private final Timer timer = timer(this::onTimer);
    private final ArrayDeque<Runnable> heldOutputs = new ArrayDeque<>(0);

    private @Nullable ProviderAddress<ListenerCommand, ListenerSignal> listener;
    private boolean holdsListener;
    private boolean holdsL2tEntry;

    private @Nullable RdmaStream stream;

    private boolean timerDue;

    private IwarpEndpointActor(Rnic rnic, Cpl.Tuple tuple) {
        super(rnic.site, new ProviderAddress<>(), tuple.connection());
        this.rnic = rnic;
        this.tuple = tuple;

        endpoint = new Endpoint(rnic.profile, new Outputs());
    }

    public static IwarpEndpointActor active(Rnic rnic, Cpl.Tuple tuple, EndpointCommand.Open connect) {
        IwarpEndpointActor actor = new IwarpEndpointActor(rnic, tuple);
        actor.serve(connect);
        actor.beginWith(() -> actor.tell(rnic.tids, new TidTable.TakeAtid(actor.address.signals)));
        return actor;
    }

    /** The listener has taken the L2T entry. */
    static IwarpEndpointActor passive(
            Rnic rnic,
            Cpl.Tuple tuple,
            ProviderAddress<ListenerCommand, ListenerSignal> listener,
            Cpl.PassAcceptRpl accept) {
        IwarpEndpointActor actor = new IwarpEndpointActor(rnic, tuple);
        actor.listener = listener;
        actor.holdsListener = true;
        actor.holdsL2tEntry = true;
        actor.beginWith(() -> actor.endpoint.opening.acceptSyn(accept));
        return actor;
    }

    @Override
    protected void carryOut(EndpointCommand command) {
        if (command instanceof EndpointCommand.Open accept) {
            endpoint.opening.accept(accept.offer());
        } else if (command instanceof EndpointCommand.Reject reject) {
            endpoint.opening.reject(reject.privateData());
        } else if (command instanceof EndpointCommand.Disconnect disconnect) {
            endpoint.onDisconnect(disconnect.abrupt());
        } else if (command instanceof EndpointCommand.Quiesce quiesce) {
            endpoint.onQuiesce(quiesce.quiesce());
        }
        // The rest are InfiniBand's. In place of an Abandon, a QP that is being destroyed aborts its connection itself.
    }

    @Override
    protected void onSignal(EndpointSignal signal) {
        if (signal instanceof EndpointSignal.Answer answer) {
            resume(answer);
        } else {
            inTurn(() -> dispatch(signal));
        }
    }

    @Override
    protected void endTurn() {
        super.endTurn();
        if (timerDue) {
            onTimer();
        }
    }

    private void dispatch(EndpointSignal signal) {
        if (signal instanceof EndpointSignal.FromAdapter up) {
            endpoint.onCpl(up.cpl());
        } else if (signal instanceof EndpointSignal.Atid taken) {
            connect(taken.atid(), open().offer());
        } else if (signal instanceof EndpointSignal.ArpFailed) {
            endpoint.opening.onArpFailure();
        } else if (signal instanceof EndpointSignal.RequestDropped dropped) {
            endpoint.opening.onRequestDropped(dropped.bug());
        } else if (signal instanceof EndpointSignal.Terminated terminated) {
            endpoint.onTerminated(terminated.close(), terminated.underDeadline());
        } else if (signal instanceof EndpointSignal.DeadlinePassed passed) {
            endpoint.onDeadline(passed.reset());
        } else if (signal instanceof EndpointSignal.Removed) {
            stop();
        }
    }

    private void resume(EndpointSignal.Answer answer) {
        if (answer instanceof EndpointSignal.SetupVerdict setup) {
            emit(
                    origin(),
                    new HostEvent.ConnectionFailed(
                            setup.verdict().fault().condition().meaning()));
        }
        waiting = false;
        while (!waiting && !heldOutputs.isEmpty()) {
            heldOutputs.remove().run();
        }
        if (answer instanceof EndpointSignal.QpAnswer rts) {
            stream = rts.inRts() ? stream : null;
            endpoint.opening.onQpAnswer(rts.inRts(), rts.receivesPosted());
        } else if (answer instanceof EndpointSignal.SetupVerdict setup) {
            setup.verdict().sent().ifPresent(cause -> tellId(new CmNews.TerminatedInSetup(cause)));
            endpoint.opening.onSetupVerdict(setup.verdict().terminate());
        }
    }

    private void onTimer() {
        timerDue = waiting;
        if (!waiting) {
            endpoint.onTimer();
        }
    }

    private void connect(OptionalInt atid, Offer offer) {
        OptionalInt l2tIndex = atid.isPresent() ? rnic.l2t.take(tuple.peer().address()) : OptionalInt.empty();
        holdsL2tEntry = l2tIndex.isPresent();
        if (!holdsL2tEntry) {
            if (atid.isPresent()) {
                emit(origin(), rnic.noNextHopEntry());
            }
            atid.ifPresent(unused -> tell(rnic.tids, new TidTable.FreeAtid(unused)));
            endpoint.opening.connect(Optional.empty(), offer);
            return;
        }
        oweAnswer();
        int window = rnic.profile.tcp().receiveWindow();
        endpoint.opening.connect(
                Optional.of(new Cpl.ActOpenReq(
                        atid.getAsInt(),
                        tuple.localPort(),
                        tuple.peerPort(),
                        tuple.localIp(),
                        tuple.peerIp(),
                        OptionWords.opt0h(rnic.site.port().mtu(), window, l2tIndex.getAsInt()),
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
            inOrder(() -> rnic.send(IwarpEndpointActor.this, origin(), cpl));
        }

        @Override
        public void transmit(Cpl.TxData cpl, Content content) {
            inOrder(() -> rnic.port.tell(new PortInput.Transmit(cpl, content), emit(origin(), cpl)));
        }

        @Override
        public void note(Event.Detail detail) {
            inOrder(() -> emit(origin(), detail));
        }

        @Override
        public void startTimer() {
            timerDue = false;
            timer.startAt(now() + rnic.profile.mpa().timeout().toNanos());
        }

        @Override
        public void stopTimer() {
            timerDue = false;
            timer.stop();
        }

        @Override
        public void freeAtid(int atid) {
            inOrder(() -> tell(rnic.tids, new TidTable.FreeAtid(atid)));
        }

        @Override
        public void requested(Offer shown, int roomForPrivateData) {
            holdsListener = false;
            tell(
                    requireNonNull(listener).signals,
                    new ListenerSignal.Requested(
                            new Request(
                                    address.commands,
                                    tuple.connection(),
                                    shown,
                                    roomForPrivateData,
                                    roomForPrivateData,
                                    QpType.RC::equals,
                                    QpAttributes.NONE,
                                    () -> false),
                            address.signals));
        }

        @Override
        public void returned(Errno errno) {
            inOrder(() -> returnFromCall(errno));
        }

        @Override
        public void upcall(CmEventType type, Errno status, Offer shown) {
            inOrder(() -> {
                report(new CmNews.Reported(type, status, shown, OptionalInt.empty(), QpAttributes.NONE));
                if (type == CmEventType.ESTABLISHED) {
                    tell(rnic.terminator.signals, new TerminateDriver.Opened(requireNonNull(stream)));
                }
            });
        }

        @Override
        public void qpToRts(int hwtid, Agreement agreement, int mss) {
            String peer = rnic.site.port().neighbour(tuple.peer().address()).orElseThrow();
            ProviderAddress<QpCommand, QpSignal> qp =
                    requireNonNull(rnic.qps.get(open().qp().number()));
            stream = new RdmaStream(
                    hwtid, origin(), peer, agreement, mss, QpActor.creditOf(qp.commands), address, qp.signals);
            ask(qp.signals, new QpSignal.ToRts(stream));
        }

        @Override
        public void moveQp(IwarpState target, boolean byApplication) {
            inOrder(() -> {
                if (stream != null) {
                    ask(stream.qp(), new QpSignal.Move(stream, target, byApplication));
                }
            });
        }

        @Override
        public void raise(ProtocolFault fault) {
            inOrder(() -> ask(
                    rnic.terminator.commands,
                    new Terminator.Raise<>(
                            origin(), fault, address.signals.<Verdict>via(EndpointSignal.SetupVerdict::new))));
        }

        @Override
        public void letGo() {
            inOrder(() -> {
                if (stream != null) {
                    tell(rnic.terminator.signals, new TerminateDriver.Closed(stream));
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
                    rnic.l2t.release(tuple.peer().address());
                }
                tell(rnic.tids, new TidTable.Remove(hwtid, origin(), address.signals));
                if (listener == null) {
                    tellId(new CmNews.Freed());
                } else {
                    tell(listener.commands, new ListenerCommand.ChildFreed(holdsListener && !leaksListener));
                }
            });
        }

        private <M> void ask(Recipient<M> other, M question) {
            waiting = true;
            tell(other, question);
        }
    }
}
