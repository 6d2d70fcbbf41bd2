package io.qpsim.scenarios.internal.testing;

import io.qpsim.codes.Transport;
import io.qpsim.config.Profile;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.junit.QpsimTest;
import io.qpsim.scenarios.internal.cause.History;
import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.verbs.Simulation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.LifecycleMethodExecutionExceptionHandler;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.platform.commons.support.AnnotationSupport;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Carries out {@link QpsimTest}. Each invocation has its own state, so they can run in parallel. */
public final class QpsimExtension implements TestTemplateInvocationContextProvider {
    private static final String TRANSPORT_PROPERTY = "qpsim.transport";
    private static final String PROFILE_PROPERTY = "qpsim.profile";

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return AnnotationSupport.isAnnotated(context.getTestMethod(), QpsimTest.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        QpsimTest test = AnnotationSupport.findAnnotation(context.getTestMethod(), QpsimTest.class)
                .orElseThrow();
        List<Profile> profiles =
                Stream.of(test.profiles()).map(Settings.defaults()::profile).toList();
        for (Profile profile : profiles) {
            if (Stream.of(test.transports()).noneMatch(profile::supports)) {
                throw new ExtensionConfigurationException(
                        "the profile " + profile.name() + " fits none of " + List.of(test.transports()));
            }
        }
        if (profiles.isEmpty() || test.seeds() < 1) {
            throw new ExtensionConfigurationException("@QpsimTest needs at least one profile and one seed");
        }
        Optional<Long> onlySeed = chosen(context, Evidence.SEED_PROPERTY, Units::bits);
        Optional<Transport> onlyTransport =
                chosen(context, TRANSPORT_PROPERTY, Vocabulary.of("transport", Transport.values())::parse);
        Optional<String> onlyProfile = chosen(
                context,
                PROFILE_PROPERTY,
                name -> Settings.defaults().profile(name).name());
        return Stream.of(test.transports())
                .filter(transport -> onlyTransport.orElse(transport) == transport)
                .flatMap(transport -> profiles.stream()
                        .filter(profile -> profile.supports(transport)
                                && onlyProfile.map(profile.name()::equals).orElse(true))
                        .flatMap(profile -> onlySeed.map(LongStream::of)
                                .orElseGet(() -> LongStream.rangeClosed(1, test.seeds()))
                                .mapToObj(seed -> new Trial(transport, profile, seed))));
    }

    /** The properties may leave a test with nothing to run on. */
    @Override
    public boolean mayReturnZeroTestTemplateInvocationContexts(ExtensionContext context) {
        return true;
    }

    private static <T> Optional<T> chosen(ExtensionContext context, String property, Function<String, T> parser) {
        try {
            return context.getConfigurationParameter(property).map(parser);
        } catch (IllegalArgumentException e) {
            throw new ExtensionConfigurationException(property + ": " + e.getMessage(), e);
        }
    }

    /**
     * Surefire's summary shows only a failure's own message, so the advice goes there. The stack trace stays the same.
     */
    private static Throwable withAdvice(Throwable failure, String advice) {
        Throwable advised;
        if (failure instanceof AssertionFailedError unequal
                && unequal.isExpectedDefined()
                && unequal.isActualDefined()) {
            advised = new AssertionFailedError(
                    failure.getMessage() + advice, unequal.getExpected(), unequal.getActual(), failure);
        } else if (failure instanceof AssertionError) {
            advised = new AssertionFailedError(failure.getMessage() + advice, failure);
        } else {
            advised = new RuntimeException(failure + advice, failure);
        }
        advised.setStackTrace(failure.getStackTrace());
        return advised;
    }

    private static final class Trial
            implements TestTemplateInvocationContext,
                    ParameterResolver,
                    InvocationInterceptor,
                    TestExecutionExceptionHandler,
                    LifecycleMethodExecutionExceptionHandler,
                    AfterEachCallback {
        private final Transport transport;
        private final Profile profile;
        private final long seed;
        private final Evidence evidence;
        private final History history = new History();
        private @Nullable Simulation simulation;

        Trial(Transport transport, Profile profile, long seed) {
            this.transport = transport;
            this.profile = profile;
            this.seed = seed;
            evidence = new Evidence(transport);
        }

        @Override
        public String getDisplayName(int index) {
            return transport + ", " + profile.name() + ", seed " + seed;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Simulation.class;
        }

        @Override
        public Simulation resolveParameter(ParameterContext parameter, ExtensionContext context) {
            if (simulation == null) {
                simulation = Simulation.builder()
                        .transport(transport)
                        .profile(profile)
                        .seed(seed)
                        .build();
                simulation.observe(evidence);
                simulation.observe(history);
            }
            return simulation;
        }

        @Override
        public void interceptTestTemplateMethod(
                Invocation<Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
                throws Throwable {
            invocation.proceed();
            if (simulation != null) {
                simulation.finish();
            }
        }

        @Override
        public void handleTestExecutionException(ExtensionContext context, Throwable failure) throws Throwable {
            throw explained(context, failure);
        }

        @Override
        public void handleBeforeEachMethodExecutionException(ExtensionContext context, Throwable failure)
                throws Throwable {
            throw explained(context, failure);
        }

        @Override
        public void handleAfterEachMethodExecutionException(ExtensionContext context, Throwable failure)
                throws Throwable {
            throw explained(context, failure);
        }

        private Throwable explained(ExtensionContext context, Throwable failure) {
            if (failure instanceof TestAbortedException) {
                return failure;
            }
            String type = context.getRequiredTestClass().getName();
            String method = context.getRequiredTestMethod().getName();
            String replay = "-Dtest='%s#%s' -D%s=%s -D%s=%s -D%s=%s"
                    .formatted(
                            type.substring(type.lastIndexOf('.') + 1),
                            method,
                            TRANSPORT_PROPERTY,
                            transport,
                            PROFILE_PROPERTY,
                            profile.name(),
                            Evidence.SEED_PROPERTY,
                            seed);
            List<Line> chain = history.chain().lines();
            return withAdvice(
                    failure,
                    (chain.isEmpty() ? "" : "\n" + Line.plain(chain)) + "\nIt failed on " + getDisplayName(0)
                            + ". Replay it with: " + replay + "\n"
                            + evidence.save(type + "." + method + "-" + transport + "-" + profile.name() + "-" + seed));
        }

        @Override
        public void afterEach(ExtensionContext context) {
            if (simulation != null) {
                simulation.close();
            }
        }
    }
}
