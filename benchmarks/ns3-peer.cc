// The baseline: two ns-3 nodes on a link of 100 Gb/s and 2 us, with one TCP connection of 1460-byte segments.
//
//   ns3-peer bulk BYTES     sends that many bytes one way
//   ns3-peer echo TRIPS     makes that many round trips of 64 bytes
//   ns3-peer incast BYTES   on a fat tree of 128 hosts instead, the others each send that many to one. It prints how
//                           many frames crossed a link
//
// It fails unless all of the work was done.
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "ns3/bulk-send-helper.h"
#include "ns3/core-module.h"
#include "ns3/internet-module.h"
#include "ns3/packet-sink-helper.h"
#include "ns3/packet-sink.h"
#include "ns3/point-to-point-module.h"
#include "ns3/traffic-control-helper.h"

using namespace ns3;

static const uint16_t PORT = 7471;
static const uint32_t MESSAGE = 64;
static uint64_t tripsLeft;

static void echo(Ptr<Socket> socket) {
  while (Ptr<Packet> message = socket->Recv()) {
    socket->Send(Create<Packet>(message->GetSize()));
  }
}

static void ping(Ptr<Socket> socket) {
  socket->Send(Create<Packet>(MESSAGE));
}

static void onPong(Ptr<Socket> socket) {
  while (socket->Recv()) {
    if (--tripsLeft > 0) {
      ping(socket);
    }
  }
}

static void onAccept(Ptr<Socket> socket, const Address&) {
  socket->SetRecvCallback(MakeCallback(&echo));
}

static bool runEcho(NodeContainer nodes, InetSocketAddress server, uint64_t trips) {
  tripsLeft = trips;
  Ptr<Socket> listener = Socket::CreateSocket(nodes.Get(1), TcpSocketFactory::GetTypeId());
  listener->Bind(server);
  listener->Listen();
  listener->SetAcceptCallback(MakeNullCallback<bool, Ptr<Socket>, const Address&>(), MakeCallback(&onAccept));
  Ptr<Socket> client = Socket::CreateSocket(nodes.Get(0), TcpSocketFactory::GetTypeId());
  client->SetConnectCallback(MakeCallback(&ping), MakeNullCallback<void, Ptr<Socket>>());
  client->SetRecvCallback(MakeCallback(&onPong));
  Simulator::Schedule(MicroSeconds(1), [=] { client->Connect(server); });
  Simulator::Run();
  return tripsLeft == 0;
}

static bool runBulk(NodeContainer nodes, InetSocketAddress server, uint64_t bytes) {
  BulkSendHelper source("ns3::TcpSocketFactory", server);
  source.SetAttribute("MaxBytes", UintegerValue(bytes));
  source.SetAttribute("SendSize", UintegerValue(1460));
  source.Install(nodes.Get(0));
  Ptr<PacketSink> sink =
      DynamicCast<PacketSink>(PacketSinkHelper("ns3::TcpSocketFactory", server).Install(nodes.Get(1)).Get(0));
  Simulator::Run();
  return sink->GetTotalRx() == bytes;
}

static uint64_t crossings;

static void onCrossing(Ptr<const Packet>) {
  crossings++;
}

// The nodes are numbered hosts first, and then leaves, spines and cores.
static std::vector<std::pair<int, int>> fatTreeOfEightPorts() {
  std::vector<std::pair<int, int>> links;
  for (int lower = 0; lower < 32; lower++) {
    for (int port = 0; port < 4; port++) {
      links.emplace_back(4 * lower + port, 128 + lower);
      links.emplace_back(128 + lower, 160 + lower / 4 * 4 + port);
      links.emplace_back(160 + lower, 192 + lower % 4 * 4 + port);
    }
  }
  return links;
}

// There is no PFC, so queues are endless. Routes are static, for ns-3 would take longer to work them out than to run.
static bool runIncast(uint64_t bytes) {
  struct Hop {
    int to;
    Ipv4Address own, next;
    uint32_t interface, nextInterface;
  };
  const int hosts = 128;
  Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(4096));
  NodeContainer nodes(208);
  InternetStackHelper stack;
  Ipv4StaticRoutingHelper routing;
  stack.SetRoutingHelper(routing);
  stack.SetIpv6StackInstall(false);
  stack.Install(nodes);
  PointToPointHelper link;
  link.SetDeviceAttribute("DataRate", StringValue("100Gbps"));
  link.SetDeviceAttribute("Mtu", UintegerValue(4200));
  link.SetChannelAttribute("Delay", StringValue("1us"));
  link.SetQueue("ns3::DropTailQueue", "MaxSize", StringValue("1000000p"));
  link.DisableFlowControl();
  Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.252");
  std::vector<std::vector<Hop>> hops(nodes.GetN());
  for (auto [one, other] : fatTreeOfEightPorts()) {
    NetDeviceContainer devices = link.Install(nodes.Get(one), nodes.Get(other));
    Ipv4InterfaceContainer ends = addresses.Assign(devices);
    addresses.NewNetwork();
    hops[one].push_back({other, ends.GetAddress(0), ends.GetAddress(1), ends.Get(0).second, ends.Get(1).second});
    hops[other].push_back({one, ends.GetAddress(1), ends.GetAddress(0), ends.Get(1).second, ends.Get(0).second});
    for (uint32_t end = 0; end < 2; end++) {
      devices.Get(end)->TraceConnectWithoutContext("PhyTxBegin", MakeCallback(&onCrossing));
    }
  }

  auto tableOf = [&](int node) { return routing.GetStaticRouting(nodes.Get(node)->GetObject<Ipv4>()); };
  std::vector<const Hop*> towardsSink(nodes.GetN());
  std::vector<int> reached = {0};
  for (size_t at = 0; at < reached.size(); at++) {
    for (const Hop& hop : hops[reached[at]]) {
      for (const Hop& back : hops[hop.to]) {
        if (hop.to != 0 && !towardsSink[hop.to] && back.to == reached[at]) {
          towardsSink[hop.to] = &back;
          tableOf(hop.to)->SetDefaultRoute(back.next, back.interface);
          reached.push_back(hop.to);
        }
      }
    }
  }
  InetSocketAddress server(hops[0][0].own, PORT);
  BulkSendHelper source("ns3::TcpSocketFactory", server);
  source.SetAttribute("MaxBytes", UintegerValue(bytes));
  source.SetAttribute("SendSize", UintegerValue(4096));
  tableOf(0)->SetDefaultRoute(hops[0][0].next, hops[0][0].interface);
  for (int host = 1; host < hosts; host++) {
    for (const Hop* hop = towardsSink[host]; hop->to != 0; hop = towardsSink[hop->to]) {
      tableOf(hop->to)->AddHostRouteTo(hops[host][0].own, hop->own, hop->nextInterface);
    }
    source.Install(nodes.Get(host));
  }
  Ptr<PacketSink> sink =
      DynamicCast<PacketSink>(PacketSinkHelper("ns3::TcpSocketFactory", server).Install(nodes.Get(0)).Get(0));
  Simulator::Run();
  std::printf("%llu\n", static_cast<unsigned long long>(crossings));
  return sink->GetTotalRx() == (hosts - 1) * bytes;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: ns3-peer bulk BYTES | echo TRIPS | incast BYTES\n", stderr);
    return 2;
  }
  // What qpsim's TCP lacks is turned off, for it only slows ns-3 down.
  Config::SetDefault("ns3::TcpSocketBase::Sack", BooleanValue(false));
  Config::SetDefault("ns3::TcpSocketBase::Timestamp", BooleanValue(false));
  Config::SetDefault("ns3::TcpL4Protocol::SocketType", TypeIdValue(TcpNewReno::GetTypeId()));
  Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(1460));

  uint64_t amount = std::strtoull(argv[2], nullptr, 10);
  if (std::string(argv[1]) == "incast") {
    return runIncast(amount) ? 0 : 1;
  }

  NodeContainer nodes(2);
  PointToPointHelper link;
  link.SetDeviceAttribute("DataRate", StringValue("100Gbps"));
  link.SetChannelAttribute("Delay", StringValue("2us"));
  link.SetQueue("ns3::DropTailQueue", "MaxSize", StringValue("10000p"));
  NetDeviceContainer devices = link.Install(nodes);
  InternetStackHelper stack;
  stack.SetIpv6StackInstall(false);
  stack.Install(nodes);
  InetSocketAddress server(Ipv4AddressHelper("10.0.0.0", "255.255.255.0").Assign(devices).GetAddress(1), PORT);
  TrafficControlHelper().Uninstall(devices);

  bool done = std::string(argv[1]) == "bulk" ? runBulk(nodes, server, amount) : runEcho(nodes, server, amount);
  Simulator::Destroy();
  return done ? 0 : 1;
}
