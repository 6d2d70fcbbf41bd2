/*
 * Plays one host of a scenario on Linux's own verbs and rdma_cm, so that the same expectations judge Linux and qpsim.
 *
 *   steps 'recv size=8' accept 'expect_recv_wc status=LOC_LEN_ERR'
 *
 * Each argument is a step with its keys. A lone value has the key `it`, and a nested key has a dot. The host has one
 * QP, one region and one connection at a time. A step or a key that is not known fails, so none goes unchecked.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <rdma/rdma_cma.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { MOST_KEYS = 16, MOST_EVENTS = 64, DEPTH = 16, PATIENCE_MS = 40000, DEFAULT_DEPTHS = 8 };

struct remote {
	uint64_t address;
	uint32_t key;
} __attribute__((packed));

struct event {
	struct rdma_cm_event cm;
	struct remote shown;
};

static const char *step;
static struct {
	const char *name, *value;
	bool used;
} keys[MOST_KEYS];
static size_t key_count;

static struct ibv_context *device;
static struct ibv_pd *pd;
static struct ibv_cq *send_cq, *recv_cq;
static struct ibv_qp *qp;
static struct ibv_mr *region;
static char memory[8192] __attribute__((aligned(8)));

static struct rdma_event_channel *channel;
static struct rdma_cm_id *listener, *id;
static struct event events[MOST_EVENTS], latest;
static size_t events_taken, events_seen;
static bool answers_disconnect, has_request;

static _Noreturn __attribute__((format(printf, 1, 2))) void fail(const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	printf("failed at '%s': ", step);
	vprintf(format, arguments);
	va_end(arguments);
	printf("\n");
	exit(1);
}

#define REQUIRE(holds) ((holds) ? (void)0 : fail("%s: %s", #holds, strerror(errno)))

/* The keys of the current step. */

static const char *text(const char *name, const char *otherwise)
{
	for (size_t i = 0; i < key_count; i++) {
		if (!strcmp(keys[i].name, name)) {
			keys[i].used = true;
			return keys[i].value;
		}
	}
	return otherwise;
}

static long number(const char *name, long otherwise)
{
	const char *given = text(name, NULL);
	return given ? strtol(given, NULL, 0) : otherwise;
}

static bool flag(const char *name)
{
	return strcmp(text(name, "true"), "false");
}

static long now_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static long deadline(const char *name)
{
	const char *given = text(name, NULL);
	if (!given)
		return now_ms() + PATIENCE_MS;
	char *unit;
	long count = strtol(given, &unit, 10);
	REQUIRE(!strcmp(unit, "s") || !strcmp(unit, "ms"));
	return now_ms() + count * (*unit == 's' ? 1000 : 1);
}

static void compare(const char *name, const char *otherwise, const char *actual)
{
	const char *wanted = text(name, otherwise);
	if (wanted && strcmp(wanted, actual))
		fail("%s is %s, not %s", name, actual, wanted);
}

static void compare_number(const char *name, long actual)
{
	if (number(name, actual) != actual)
		fail("%s is %ld", name, actual);
}

static void returned(int error)
{
	compare("errno", "SUCCESS", error ? strerrorname_np(error) : "SUCCESS");
}

static int rights(const char *list)
{
	return (strstr(list, "local_write") ? IBV_ACCESS_LOCAL_WRITE : 0) |
	       (strstr(list, "remote_write") ? IBV_ACCESS_REMOTE_WRITE : 0) |
	       (strstr(list, "remote_read") ? IBV_ACCESS_REMOTE_READ : 0) |
	       (strstr(list, "remote_atomic") ? IBV_ACCESS_REMOTE_ATOMIC : 0);
}

/* Resources. */

static void move(struct ibv_qp_attr attributes, int mask)
{
	REQUIRE(!ibv_modify_qp(qp, &attributes, IBV_QP_STATE | mask));
}

static void initialize(void)
{
	bool datagrams = qp->qp_type == IBV_QPT_UD;
	move((struct ibv_qp_attr){.qp_state = IBV_QPS_INIT, .port_num = 1, .qkey = RDMA_UDP_QKEY},
	     IBV_QP_PKEY_INDEX | IBV_QP_PORT | (datagrams ? IBV_QP_QKEY : IBV_QP_ACCESS_FLAGS));
	if (datagrams) {
		move((struct ibv_qp_attr){.qp_state = IBV_QPS_RTR}, 0);
		move((struct ibv_qp_attr){.qp_state = IBV_QPS_RTS}, IBV_QP_SQ_PSN);
	}
}

static void create_qp(void)
{
	struct ibv_qp_init_attr attributes = {
		.send_cq = send_cq,
		.recv_cq = recv_cq,
		.cap = {.max_send_wr = DEPTH, .max_recv_wr = DEPTH, .max_send_sge = 1, .max_recv_sge = 1},
		.qp_type = strcmp(text("type", "rc"), "ud") ? IBV_QPT_RC : IBV_QPT_UD,
	};
	text("name", NULL);
	REQUIRE(qp = ibv_create_qp(pd, &attributes));
	initialize();
}

static struct ibv_qp *the_qp(void)
{
	if (!qp)
		create_qp();
	return qp;
}

static void destroy_id(void)
{
	if (id)
		REQUIRE(!rdma_destroy_id(id));
	id = NULL;
}

static void destroy_qp(void)
{
	REQUIRE(!ibv_destroy_qp(the_qp()));
	qp = NULL;
	destroy_id();
}

static void modify_qp(void)
{
	struct ibv_qp_attr attributes = {.qp_access_flags = rights(text("qp_access_flags", ""))};
	returned(ibv_modify_qp(the_qp(), &attributes, IBV_QP_ACCESS_FLAGS));
}

static void reg_mr(void)
{
	text("name", NULL);
	REQUIRE(region = ibv_reg_mr(pd, memory, number("size", sizeof memory), rights(text("access", "local_write"))));
}

/* A crash, as the peer sees it if the link drops the DREQ: the connection is forgotten, and its QP number used again. */
static void inject(void)
{
	REQUIRE(text("crash.host", NULL));
	long end = deadline("crash.for");
	destroy_id();
	move((struct ibv_qp_attr){.qp_state = IBV_QPS_RESET}, 0);
	initialize();
	poll(NULL, 0, end > now_ms() ? end - now_ms() : 0);
}

/* Connections. Like the steps of qpsim, this takes each event as it comes, and keeps it for an expectation. */

static void pause_briefly(void)
{
	struct rdma_cm_event *event;
	if (poll(&(struct pollfd){.fd = channel->fd, .events = POLLIN}, 1, 5) < 1 || rdma_get_cm_event(channel, &event))
		return;
	REQUIRE(events_seen < MOST_EVENTS);
	struct event *kept = &events[events_seen++];
	kept->cm = *event;
	if (event->param.conn.private_data_len >= sizeof kept->shown)
		memcpy(&kept->shown, event->param.conn.private_data, sizeof kept->shown);
	printf("  event %s, status %d\n", rdma_event_str(event->event), event->status);
	rdma_ack_cm_event(event);
	if (kept->cm.event == RDMA_CM_EVENT_DISCONNECTED && answers_disconnect) {
		/* Without its QP, the id only sends the DREP. */
		id->qp = NULL;
		rdma_disconnect(id);
		id->qp = qp;
	}
}

static void pause_until(long end, const char *what)
{
	if (now_ms() > end)
		fail("%s has not come", what);
	pause_briefly();
}

static void take_event(void)
{
	for (long end = deadline("within"); events_taken == events_seen;)
		pause_until(end, "an event");
	latest = events[events_taken++];
	if (latest.cm.event == RDMA_CM_EVENT_CONNECT_REQUEST) {
		id = latest.cm.id;
		has_request = true;
	}
}

static void check_event(const char *prefix, const char *otherwise)
{
	char name[32];
	take_event();
#define KEY(key) (snprintf(name, sizeof name, "%s%s", prefix, key), name)
	compare(KEY("event"), otherwise, rdma_event_str(latest.cm.event) + strlen("RDMA_CM_EVENT_"));
	if (latest.cm.status > 0)
		compare_number(KEY("status"), latest.cm.status);
	else
		compare(KEY("status"), NULL, latest.cm.status ? strerrorname_np(-latest.cm.status) : "SUCCESS");
	compare_number(KEY("ird"), latest.cm.param.conn.responder_resources);
	compare_number(KEY("ord"), latest.cm.param.conn.initiator_depth);
	/* Only ever the address and the key of the peer's region. */
	text(KEY("private_hex"), NULL);
}

static void expect_cm(void)
{
	check_event("", text("it", NULL));
}

static void await_answer(void)
{
	if (flag("wait"))
		check_event("expect.", "ESTABLISHED");
}

static struct sockaddr_in address_of(const char *host)
{
	return (struct sockaddr_in){
		.sin_family = AF_INET, .sin_port = htons(number("port", 7471)), .sin_addr = {inet_addr(host)}};
}

static void listen_step(void)
{
	struct sockaddr_in own = address_of("0.0.0.0");
	bool datagrams = !strcmp(text("port_space", "tcp"), "udp");
	REQUIRE(!rdma_create_id(channel, &listener, NULL, datagrams ? RDMA_PS_UDP : RDMA_PS_TCP));
	REQUIRE(!rdma_bind_addr(listener, (struct sockaddr *)&own));
	returned(rdma_listen(listener, 0) ? errno : 0);
}

/* It also gives the id its QP, which is older than the id because receives are posted first. */
static struct rdma_conn_param options(void)
{
	static struct remote own;
	own = (struct remote){htobe64((uintptr_t)memory), htobe32(region->rkey)};
	id->qp = the_qp();
	answers_disconnect = flag("answer_disconnect");
	return (struct rdma_conn_param){
		.private_data = &own,
		.private_data_len = text("private_hex", NULL) ? sizeof own : 0,
		.responder_resources = number("ird", DEFAULT_DEPTHS),
		.initiator_depth = number("ord", DEFAULT_DEPTHS),
		.retry_count = number("retry_cnt", 7),
		.rnr_retry_count = number("rnr_retry", 7),
	};
}

static void connect_step(void)
{
	struct sockaddr_in peer = address_of(text("to", text("it", "")));
	destroy_id();
	REQUIRE(!rdma_create_id(channel, &id, NULL, the_qp()->qp_type == IBV_QPT_UD ? RDMA_PS_UDP : RDMA_PS_TCP));
	uint8_t timeout = number("timeout", 0);
	if (timeout)
		REQUIRE(!rdma_set_option(id, RDMA_OPTION_ID, RDMA_OPTION_ID_ACK_TIMEOUT, &timeout, sizeof timeout));
	REQUIRE(!rdma_resolve_addr(id, NULL, (struct sockaddr *)&peer, 2000));
	take_event();
	if (latest.cm.event != RDMA_CM_EVENT_ADDR_RESOLVED) {
		/* That is the answer. */
		events_taken--;
	} else {
		REQUIRE(!rdma_resolve_route(id, 2000));
		check_event("route.", "ROUTE_RESOLVED");
		struct rdma_conn_param asked = options();
		returned(rdma_connect(id, &asked) ? errno : 0);
	}
	await_answer();
}

static void take_request(void)
{
	if (!has_request)
		check_event("request.", "CONNECT_REQUEST");
	has_request = false;
}

static void accept_step(void)
{
	take_request();
	struct rdma_conn_param given = options();
	int error = rdma_accept(id, &given) ? errno : 0;
	returned(error);
	if (!error && qp->qp_type != IBV_QPT_UD)
		await_answer();
}

static void reject(void)
{
	take_request();
	returned(rdma_reject(id, NULL, 0) ? errno : 0);
}

static void disconnect(void)
{
	answers_disconnect = false;
	returned(rdma_disconnect(id) ? errno : 0);
}

/* Work. */

static struct ibv_sge buffer(long size)
{
	text("local", NULL);
	return (struct ibv_sge){(uintptr_t)memory, number("size", size), number("lkey", region->lkey)};
}

static void recv_step(void)
{
	struct ibv_sge sge = buffer(4096);
	struct ibv_recv_wr request = {.sg_list = &sge, .num_sge = 1}, *bad;
	for (long left = number("count", 1); left > 0; left--)
		returned(ibv_post_recv(the_qp(), &request, &bad));
}

/* A variable stands for what the peer has shown in its private data. */
static uint32_t remote_key(const char *name)
{
	return *text(name, "$") == '$' ? be32toh(latest.shown.key) : number(name, 0);
}

static void post(struct ibv_send_wr request, long size)
{
	struct ibv_sge sge = buffer(size);
	struct ibv_send_wr *bad;
	request.sg_list = &sge;
	request.num_sge = 1;
	request.send_flags = flag("signaled") ? IBV_SEND_SIGNALED : 0;
	returned(ibv_post_send(the_qp(), &request, &bad));
}

static uint64_t remote_address(void)
{
	const char *offset = strchr(text("remote", ""), '+');
	return be64toh(latest.shown.address) + (offset ? atol(offset) : 0);
}

static void send_step(void)
{
	struct ibv_send_wr request = {.opcode = text("invalidate", NULL) ? IBV_WR_SEND_WITH_INV : IBV_WR_SEND,
				      .invalidate_rkey = remote_key("invalidate")};
	if (the_qp()->qp_type == IBV_QPT_UD) {
		REQUIRE(request.wr.ud.ah = ibv_create_ah(pd, &latest.cm.param.ud.ah_attr));
		request.wr.ud.remote_qpn = latest.cm.param.ud.qp_num;
		request.wr.ud.remote_qkey = latest.cm.param.ud.qkey;
	}
	post(request, 0);
}

static void write_step(void)
{
	post((struct ibv_send_wr){.opcode = text("imm", NULL) ? IBV_WR_RDMA_WRITE_WITH_IMM : IBV_WR_RDMA_WRITE,
				  .imm_data = htonl(number("imm", 0)),
				  .wr.rdma = {remote_address(), remote_key("rkey")}},
	     0);
}

static void read_step(void)
{
	post((struct ibv_send_wr){.opcode = IBV_WR_RDMA_READ, .wr.rdma = {remote_address(), remote_key("rkey")}}, 0);
}

static void fetch_add(void)
{
	post((struct ibv_send_wr){.opcode = IBV_WR_ATOMIC_FETCH_AND_ADD,
				  .wr.atomic = {remote_address(), number("add", 0), 0, remote_key("rkey")}},
	     sizeof(uint64_t));
}

static void invalidate(void)
{
	text("name", NULL);
	post((struct ibv_send_wr){.opcode = IBV_WR_LOCAL_INV, .invalidate_rkey = region->rkey}, 0);
}

/* Expectations. */

static void expect_completion(struct ibv_cq *cq)
{
	static const char *const statuses[] = {
		"SUCCESS",	"LOC_LEN_ERR",	 "LOC_QP_OP_ERR",     "LOC_EEC_OP_ERR", "LOC_PROT_ERR",
		"WR_FLUSH_ERR", "MW_BIND_ERR",	 "BAD_RESP_ERR",      "LOC_ACCESS_ERR", "REM_INV_REQ_ERR",
		"REM_ACCESS_ERR", "REM_OP_ERR", "RETRY_EXC_ERR", "RNR_RETRY_EXC_ERR"};
	struct ibv_wc done;
	text("cq", NULL);
	for (long end = deadline("within"); ibv_poll_cq(cq, 1, &done) < 1;)
		pause_until(end, "a completion");
	compare("status", "SUCCESS", done.status < COUNT(statuses) ? statuses[done.status] : "another");
	compare_number("byte_len", done.byte_len);
}

static void expect_send_wc(void)
{
	expect_completion(send_cq);
}

static void expect_recv_wc(void)
{
	expect_completion(recv_cq);
}

static const char *qp_state(void)
{
	static const char *const states[] = {"RESET", "INIT", "RTR", "RTS", "SQD", "SQE", "ERR", "UNKNOWN"};
	struct ibv_qp_attr attributes;
	struct ibv_qp_init_attr first;
	REQUIRE(!ibv_query_qp(the_qp(), &attributes, IBV_QP_STATE, &first));
	return states[attributes.qp_state];
}

static void expect_qp(void)
{
	for (long end = deadline("within"); strcmp(qp_state(), text("state", ""));)
		pause_until(end, "that state");
}

static void sleep_step(void)
{
	for (long end = deadline(text("for", NULL) ? "for" : "it"); now_ms() < end;)
		pause_briefly();
}

static void expect_quiet(void)
{
	struct ibv_wc done;
	struct ibv_async_event raised;
	sleep_step();
	if (events_taken < events_seen)
		fail("%s is unread", rdma_event_str(events[events_taken].cm.event));
	if (ibv_poll_cq(send_cq, 1, &done) || ibv_poll_cq(recv_cq, 1, &done))
		fail("a completion is unread: %s", ibv_wc_status_str(done.status));
	if (!ibv_get_async_event(device, &raised))
		fail("an event is unread: %s", ibv_event_type_str(raised.event_type));
}

static const struct {
	const char *name;
	void (*run)(void);
} steps[] = {
	{"create_qp", create_qp},
	{"destroy_qp", destroy_qp},
	{"modify_qp", modify_qp},
	{"reg_mr", reg_mr},
	{"inject", inject},
	{"listen", listen_step},
	{"connect", connect_step},
	{"accept", accept_step},
	{"reject", reject},
	{"disconnect", disconnect},
	{"recv", recv_step},
	{"send", send_step},
	{"write", write_step},
	{"read", read_step},
	{"fetch_add", fetch_add},
	{"invalidate", invalidate},
	{"expect_cm", expect_cm},
	{"expect_send_wc", expect_send_wc},
	{"expect_recv_wc", expect_recv_wc},
	{"expect_qp", expect_qp},
	{"expect_quiet", expect_quiet},
	{"sleep", sleep_step},
};

static void play(char *words)
{
	const char *name = strsep(&words, " ");
	for (key_count = 0; words; key_count++) {
		char *pair = strsep(&words, " ");
		REQUIRE(key_count < MOST_KEYS && strchr(pair, '='));
		keys[key_count].name = strsep(&pair, "=");
		keys[key_count].value = pair;
		keys[key_count].used = false;
	}
	size_t found = 0;
	while (strcmp(steps[found].name, name))
		if (++found == COUNT(steps))
			fail("no such step");
	steps[found].run();
	for (size_t i = 0; i < key_count; i++)
		if (!keys[i].used)
			fail("the key %s is not known", keys[i].name);
}

int main(int count, char **arguments)
{
	step = "start";
	setlinebuf(stdout);
	struct ibv_context **devices = rdma_get_devices(NULL);
	REQUIRE(devices && (device = *devices));
	REQUIRE(!fcntl(device->async_fd, F_SETFL, O_NONBLOCK));
	REQUIRE(channel = rdma_create_event_channel());
	REQUIRE(!fcntl(channel->fd, F_SETFL, O_NONBLOCK));
	REQUIRE(pd = ibv_alloc_pd(device));
	REQUIRE(send_cq = ibv_create_cq(device, DEPTH, NULL, NULL, 0));
	REQUIRE(recv_cq = ibv_create_cq(device, DEPTH, NULL, NULL, 0));
	reg_mr();
	for (int i = 1; i < count; i++) {
		step = arguments[i];
		char *words = strdup(step);
		play(words);
		free(words);
		printf("done: %s\n", step);
	}
	printf("every step passed\n");
	return 0;
}
