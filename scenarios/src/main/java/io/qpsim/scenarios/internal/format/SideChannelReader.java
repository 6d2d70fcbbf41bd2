package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;

import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.steps.SideChannelStep;
import io.qpsim.wire.PortAddress;
import java.util.List;

/** Reads the steps of the out-of-band exchange.  */
final class SideChannelReader {

    private static final List<Key<Contents>> MESSAGE = List.of(Payloads.DATA, Payloads.HEX);

    private SideChannelReader() {}

    static List<StepKind> kinds() {
        Key<String> peer = TO.describedAs("A host, or an IPv4 address.").required();
        return List.of(
                StepKind.common("oob_listen", "Listen for a plain TCP connection beside the RDMA traffic.")
                        .reads(
                                Form.of(PORT, ERRNO),
                                keys -> new SideChannelStep.Listen(new PortAddress(keys.scope.address(), port(keys))))
                        .withShorthand(PORT),
                StepKind.common("oob_accept", "Wait for an out-of-band connection.")
                        .reads(Form.of(WITHIN), keys -> new SideChannelStep.Accept(keys.scope.address())),
                StepKind.common("oob_connect", "Open a plain TCP connection beside the RDMA traffic.")
                        .reads(Form.of(peer, PORT, ERRNO), SideChannelReader::connect)
                        .withShorthand(TO),
                StepKind.common("oob_send", "Send bytes out of band.")
                        .reads(
                                Form.of(MESSAGE).and(ERRNO),
                                keys -> new SideChannelStep.Send(Payloads.small(keys, MESSAGE)
                                        .orElseThrow(() -> keys.error("oob_send needs data or hex"))))
                        .withShorthand(Payloads.DATA),
                StepKind.common("expect_oob", "Wait for bytes out of band, and check them.")
                        .reads(
                                Form.of(MESSAGE).and(WITHIN),
                                keys -> new SideChannelStep.Expect(TemplateReader.read(keys, MESSAGE)
                                        .orElseThrow(() -> keys.error("expect_oob needs data or hex"))))
                        .withShorthand(Payloads.DATA),
                StepKind.common("oob_close", "Close the out-of-band connection.")
                        .reads(Form.of(), keys -> new SideChannelStep.Close()));
    }

    private static Step connect(Keys keys) {
        PortAddress peer = new PortAddress(keys.resolve(TO, References::address), port(keys));
        LiveLimits.checkReachable(keys);
        return new SideChannelStep.Connect(keys.scope.address(), peer);
    }

    private static int port(Keys keys) {
        return keys.getOr(PORT, SideChannelStep.DEFAULT_PORT);
    }
}
