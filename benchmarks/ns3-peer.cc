// The baseline: two ns-3 nodes on a link of 100 Gb/s and 2 us, with one TCP connection of 1460-byte segments.
//
//   ns3-peer bulk BYTES     sends that many bytes one way
//   ns3-peer echo TRIPS     makes that many round trips of 64 bytes
//
// It fails unless all of the work was done.
#include <cstdio>
#include <cstdlib>
#include <string>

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

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: ns3-peer bulk BYTES | echo TRIPS\n", stderr);
    return 2;
  }
  // What qpsim's TCP lacks is turned off, for it only slows ns-3 down.
  Config::SetDefault("ns3::TcpSocketBase::Sack", BooleanValue(false));
  Config::SetDefault("ns3::TcpSocketBase::Timestamp", BooleanValue(false));
  Config::SetDefault("ns3::TcpL4Protocol::SocketType", TypeIdValue(TcpNewReno::GetTypeId()));
  Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(1460));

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

  uint64_t amount = std::strtoull(argv[2], nullptr, 10);
  bool done = std::string(argv[1]) == "bulk" ? runBulk(nodes, server, amount) : runEcho(nodes, server, amount);
  Simulator::Destroy();
  return done ? 0 : 1;
}
