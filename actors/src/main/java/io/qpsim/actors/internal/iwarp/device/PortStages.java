package io.qpsim.actors.internal.iwarp.device;

import io.qpsim.streams.internal.port.DeframingStage;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.streams.internal.port.PortPipeline;
import io.qpsim.trace.EventId;
import java.util.List;

/** The stages of an iWARP port: MPA framing, the device with its TCP, and MPA deframing. */
final class PortStages
        implements PortPipeline.Stages<
                PortInput, List<DeframingStage.Input<RdmaStream>>, List<DeframingStage.Output<RdmaStream>>> {
    private final Rnic rnic;
    private final FramingStage<RdmaStream> framing = new FramingStage<>();
    private final Device device;
    private final DeframingStage<RdmaStream> deframing = new DeframingStage<>();

    PortStages(Rnic rnic) {
        this.rnic = rnic;
        device = new Device(rnic);
    }

    @Override
    public PortInput frame(PortInput input) {
        return input instanceof PortInput.Segments segments
                ? new PortInput.Framed(framing.frame(segments.train()))
                : input;
    }

    @Override
    public List<DeframingStage.Input<RdmaStream>> drive(PortInput input, EventId cause) {
        return device.take(input, cause);
    }

    @Override
    public List<List<DeframingStage.Output<RdmaStream>>> deframe(List<DeframingStage.Input<RdmaStream>> received) {
        return deframing.deframe(received);
    }

    @Override
    public boolean isFault(List<DeframingStage.Output<RdmaStream>> train) {
        return train.get(0).isFault();
    }

    @Override
    public void toTerminator(List<DeframingStage.Output<RdmaStream>> faults) {
        for (DeframingStage.Output<RdmaStream> output : faults) {
            if (output instanceof DeframingStage.Faulted<RdmaStream> faulted) {
                rnic.terminator.commands.tell(output.stream().raise(faulted.fault()), output.cause());
            } else {
                rnic.terminator.signals.tell(new TerminateDriver.Discarded(output.stream()), output.cause());
            }
        }
    }

    @Override
    public void toQp(List<DeframingStage.Output<RdmaStream>> train) {
        RdmaStream stream = train.get(0).stream();
        stream.qp().tell(new QpSignal.Inbound(stream, train), EventId.NONE);
    }
}
