package io.qpsim.scenarios.internal.testing;

import io.qpsim.codes.Transport;
import io.qpsim.config.LinkSettings;
import io.qpsim.config.Profile;
import io.qpsim.config.SettingException;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Units;
import io.qpsim.junit.QpsimTest;
import io.qpsim.scenarios.internal.cause.History;
import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.format.NetworkText;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.verbs.Simulation;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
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
        Selection selection = Selection.of(context::getConfigurationParameter);
        List<TestTemplateInvocationContext> trials = Stream.of(test.transports())
                .filter(selection::takes)
                .<TestTemplateInvocationContext>flatMap(transport -> profiles.stream()
                        .filter(profile -> profile.supports(transport) && selection.takes(profile))
                        .flatMap(profile -> selection
                                .seed()
                                .map(LongStream::of)
                                .orElseGet(() -> LongStream.rangeClosed(1, test.seeds()))
                                .mapToObj(seed -> new Trial(builderOf(test, transport), transport, profile, seed))))
                .toList();
        return trials.isEmpty() ? Stream.of(new Skipped(selection.whyNot())) : trials.stream();
    }

    private static Simulation.Builder builderOf(QpsimTest test, Transport transport) {
        try {
            LinkSettings link =
                    NetworkText.link(test.link(), transport, Settings.defaults().link());
            Simulation.Builder builder =
                    Simulation.builder().transport(transport).link(link);
            if (!test.network().isBlank()) {
                builder.network(NetworkText.network(test.network(), transport, link));
            }
            return test.timeLimit().isBlank() ? builder : builder.timeLimit(timeLimitOf(test));
        } catch (InputError | SettingException mistake) {
            throw new ExtensionConfigurationException("@QpsimTest " + mistake.getMessage(), mistake);
        }
    }

    private static Duration timeLimitOf(QpsimTest test) {
        try {
            return Units.duration(test.timeLimit());
        } catch (SettingException mistake) {
            throw new InputError("timeLimit: " + mistake.getMessage());
        }
    }

    /** Stands for a test that the properties leave nothing to run on, so that it does not vanish from the reports. */
    private record Skipped(String why) implements TestTemplateInvocationContext, ExecutionCondition {
        @Override
        public String getDisplayName(int index) {
            return why;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            return ConditionEvaluationResult.disabled(why);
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
        private final Simulation.Builder builder;
        private final Transport transport;
        private final Profile profile;
        private final long seed;
        private final Evidence evidence;
        private final History history = new History();
        private @Nullable Simulation simulation;

        Trial(Simulation.Builder builder, Transport transport, Profile profile, long seed) {
            this.builder = builder;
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
                simulation = builder.profile(profile).seed(seed).build();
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
                            Selection.TRANSPORT,
                            transport,
                            Selection.PROFILE,
                            profile.name(),
                            Selection.SEED,
                            seed);
            List<Line> chain = history.chain().lines();
            String advice = (chain.isEmpty() ? "" : "\n" + Line.plain(chain)) + "\nIt failed on " + getDisplayName(0)
                    + ". Replay it with: " + replay;
            String name = type + "." + method + "-" + transport + "-" + profile.name() + "-" + seed;
            return withAdvice(failure, advice + "\n" + evidence.save(name, seed, failure + advice));
        }

        @Override
        public void afterEach(ExtensionContext context) {
            if (simulation != null) {
                simulation.close();
            }
        }
    }
}
