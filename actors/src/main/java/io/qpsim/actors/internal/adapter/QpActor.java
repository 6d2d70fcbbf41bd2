package io.qpsim.actors.internal.adapter;

import io.qpsim.actors.internal.runtime.Site;
import io.qpsim.codes.Errno;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.Recipient;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The actor of one QP, of any transport. The packets and the retirements of one turn each leave as one message. */
public final class QpActor<S> extends ProviderActor<QpCommand, S> {
    /** Joins a protocol's state machine to the other actors of its provider. */
    public interface Driver<S> {
        void post(Doorbell.Post post);

        Errno modify(QpCommand.Modify command);

        void onNotice(QpCommand.Notice notice);

        void onSignal(S signal);

        /** Makes the packets that there is credit for. */
        void pump();

        /** Hands the packets that have been made to the port. */
        void sendTrain();

        /** If so, what a call has done is not known yet. */
        default boolean awaitsVerdict() {
            return false;
        }
    }

    public final QpSetup setup;
    public final WorkQueues queues;
    private final Driver<S> driver;
    private final List<Runnable> returns = new ArrayList<>(0);
    private List<Retirement> retired = new ArrayList<>(0);
    private @Nullable Runnable answer;

    public QpActor(Site site, QpSetup setup, Function<QpActor<S>, Driver<S>> driverOf) {
        super(site, new ProviderAddress<>());
        this.setup = setup;
        queues = new WorkQueues(
                setup.accessor().domain(),
                setup.srq(),
                srq -> tell(setup.host(), new QpNews.SrqLimitReached(srq.number())),
                work -> retired.add(work));
        driver = driverOf.apply(this);
    }

    /** The credit of a QP at its port. */
    public static Credit creditOf(Recipient<QpCommand> qp) {
        return new Credit(cause -> qp.tell(QpCommand.Notice.HAS_CREDIT, cause));
    }

    /** The host hears of it after all that has been retired so far. */
    public void report(QpNews news) {
        sendRetired(false);
        tell(setup.host(), news);
    }

    /** An acknowledgement goes out before the application hears of what it acknowledges, and so before any answer. */
    public void sendRetired(boolean silently) {
        if (!retired.isEmpty()) {
            driver.sendTrain();
            tell(setup.host(), new QpNews.Retired(retired, silently));
            retired = new ArrayList<>(0);
        }
    }

    /** Told last, so that the application has the QP's news before the connection manager's. */
    public <M> void answer(Recipient<M> endpoint, M message) {
        answer = () -> tell(endpoint, message);
    }

    /** A timer after which the QP goes on sending. */
    public Timer turnTimer(Runnable action) {
        return timer(() -> {
            action.run();
            endTurn();
        });
    }

    @Override
    protected void onCommand(QpCommand command) {
        if (command instanceof Doorbell doorbell) {
            doorbell.answer().forEach(this::post);
        } else if (command instanceof QpCommand.Modify modify) {
            Errno result = driver.modify(modify);
            returns.add(() -> tell(modify.replyTo(), result));
        } else {
            driver.onNotice((QpCommand.Notice) command);
            if (command == QpCommand.Notice.RELEASED) {
                answer(setup.host(), new QpNews.Destroyed());
                stop();
            }
        }
    }

    @Override
    protected void onSignal(S signal) {
        driver.onSignal(signal);
    }

    @Override
    protected void endTurn() {
        driver.pump();
        driver.sendTrain();
        sendRetired(false);
        if (!returns.isEmpty() && !driver.awaitsVerdict()) {
            returns.forEach(Runnable::run);
            returns.clear();
        }
        if (answer != null) {
            answer.run();
            answer = null;
        }
    }

    @Override
    protected String timerName() {
        return "a timer of the QP " + setup.name();
    }

    private void post(Doorbell.Post post) {
        Wqe<?> wqe = post.wqe();
        causedBy(wqe.posted());
        driver.post(post);
        if (wqe.dmaDelayNanos() > 0) {
            turnTimer(() -> queues.sends.onDmaDelayOver(wqe)).startAt(now() + wqe.dmaDelayNanos());
        }
    }
}
