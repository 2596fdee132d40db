import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.security.PrivilegedExceptionAction;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.protocolrecords.*;
import org.apache.hadoop.yarn.api.records.*;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.api.protocolrecords.*;
import org.apache.hadoop.yarn.server.api.records.NodeHealthStatus;
import org.apache.hadoop.yarn.server.api.records.NodeStatus;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.amlauncher.*;
import org.apache.hadoop.yarn.server.resourcemanager.rmapp.attempt.*;
import org.apache.hadoop.yarn.util.Records;

/**
 * Hadoop's ResourceManager on 127.0.0.1 and on the wall clock, with nodes and AMs played in this process.
 * It prints its web address, and then "done" after each line of standard input:
 *
 * <pre>
 * nodes COUNT MB VCORES [LABEL]
 * submit USER QUEUE AM_MB TASKS TASK_MB [AM_LABEL]     its tasks never end
 * refresh                                              reads the configuration files again
 * </pre>
 */
public final class Cluster extends ResourceManager {
  private static final String HOST = "127.0.0.1";
  private static final ResourceUtilization IDLE = ResourceUtilization.newInstance(0, 0, 0);

  private final Map<ApplicationId, ResourceRequest> tasks = new ConcurrentHashMap<>();
  private final ScheduledExecutorService heartbeats = Executors.newScheduledThreadPool(1);
  private int nodes;

  @Override
  protected ApplicationMasterLauncher createAMLauncher() {
    return new ApplicationMasterLauncher(getRMContext()) {
      @Override
      protected Runnable createRunnableLauncher(RMAppAttempt attempt, AMLauncherEventType event) {
        return () -> {
          if (event == AMLauncherEventType.LAUNCH) {
            new Thread(() -> report(() -> launch(attempt))).start();
          }
        };
      }
    };
  }

  private static void report(PrivilegedExceptionAction<?> action) {
    try {
      action.run();
    } catch (Exception failure) {
      failure.printStackTrace();
    }
  }

  private Void launch(RMAppAttempt attempt) throws Exception {
    var id = attempt.getAppAttemptId();
    var token = getRMContext().getAMRMTokenSecretManager().createAndGetAMRMToken(id);
    ((RMAppAttemptImpl) attempt).setAMRMToken(token);
    getRMContext().getDispatcher().getEventHandler().handle(new RMAppAttemptEvent(id, RMAppAttemptEventType.LAUNCHED));
    Thread.sleep(500);
    var master = UserGroupInformation.createRemoteUser(id.toString());
    master.addTokenIdentifier(token.decodeIdentifier());
    return master.doAs((PrivilegedExceptionAction<Void>) () -> askForEver(tasks.get(id.getApplicationId())));
  }

  /** A task that is preempted is asked for again. */
  private Void askForEver(ResourceRequest all) throws Exception {
    var service = getApplicationMasterService();
    service.registerApplicationMaster(RegisterApplicationMasterRequest.newInstance(HOST, -1, ""));
    int missing = all.getNumContainers();
    int sequence = 0;
    for (boolean asks = true; ; Thread.sleep(200)) {
      all.setNumContainers(missing);
      var request = AllocateRequest.newInstance(sequence, 0.1f, asks ? List.of(ResourceRequest.clone(all)) : List.of(), List.of(), null);
      var answer = service.allocate(request);
      sequence = answer.getResponseId();
      asks = !answer.getCompletedContainersStatuses().isEmpty();
      missing = Math.max(0, missing + answer.getCompletedContainersStatuses().size() - answer.getAllocatedContainers().size());
    }
  }

  /** No node's address is ever dialled. */
  private void addNode(Resource size, String label) throws Exception {
    var id = NodeId.newInstance(HOST, 45000 + ++nodes);
    if (label != null) {
      var labels = getRMContext().getNodeLabelManager();
      labels.addToCluserNodeLabels(List.of(NodeLabel.newInstance(label, false)));
      labels.replaceLabelsOnNode(Map.of(id, Set.of(label)));
    }
    var health = NodeHealthStatus.newInstance(true, "", System.currentTimeMillis());
    var status = NodeStatus.newInstance(id, 0, List.of(), List.of(), health, IDLE, IDLE, null);
    var registration = RegisterNodeManagerRequest.newInstance(id, id.getPort() + 1000, size, "3.5.0", List.of(), List.of());
    registration.setNodeStatus(status);
    var welcome = getResourceTrackerService().registerNodeManager(registration);
    Runnable beat = () -> report(() -> {
      var request = NodeHeartbeatRequest.newInstance(status, welcome.getContainerTokenMasterKey(), welcome.getNMTokenMasterKey(), null);
      status.setResponseId(getResourceTrackerService().nodeHeartbeat(request).getResponseId());
      return null;
    });
    heartbeats.scheduleAtFixedRate(beat, 200 + nodes * 137L % 1000, 1000, TimeUnit.MILLISECONDS);
  }

  private Void submit(String[] words) throws Exception {
    var id = getClientRMService().getNewApplication(GetNewApplicationRequest.newInstance()).getApplicationId();
    var task = Resource.newInstance(Long.parseLong(words[5]), 1);
    tasks.put(id, ResourceRequest.newInstance(Priority.newInstance(1), "*", task, Integer.parseInt(words[4])));
    var am = Resource.newInstance(Long.parseLong(words[3]), 1);
    var launch = Records.newRecord(ContainerLaunchContext.class);
    var app = ApplicationSubmissionContext.newInstance(id, "job-of-" + words[1], words[2], Priority.newInstance(0), launch, false, true, 2, am, "SPARK");
    var label = words.length > 6 ? words[6] : null;
    app.setAMContainerResourceRequests(List.of(ResourceRequest.newInstance(Priority.newInstance(0), "*", am, 1, true, label)));
    getClientRMService().submitApplication(SubmitApplicationRequest.newInstance(app));
    return null;
  }

  private void obey(String[] words) throws Exception {
    switch (words[0]) {
      case "nodes" -> {
        for (int left = Integer.parseInt(words[1]); left > 0; left--) {
          addNode(Resource.newInstance(Long.parseLong(words[2]), Integer.parseInt(words[3])), words.length > 4 ? words[4] : null);
        }
      }
      case "submit" -> UserGroupInformation.createRemoteUser(words[1]).doAs((PrivilegedExceptionAction<Void>) () -> submit(words));
      case "refresh" -> getRMContext().getRMAdminService().refreshQueues(RefreshQueuesRequest.newInstance());
      default -> throw new IllegalArgumentException("unknown command " + words[0]);
    }
  }

  public static void main(String[] arguments) {
    try {
      var settings = new YarnConfiguration();
      for (var service : List.of("", "scheduler.", "resource-tracker.", "admin.", "webapp.")) {
        try (var free = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
          settings.set("yarn.resourcemanager." + service + "address", HOST + ":" + free.getLocalPort());
        }
      }
      settings.set("yarn.resourcemanager.bind-host", HOST);
      var cluster = new Cluster();
      cluster.init(settings);
      cluster.start();
      System.out.println("http://" + HOST + ":" + settings.get("yarn.resourcemanager.webapp.address").replaceAll(".*:", ""));
      var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
      for (String line; (line = input.readLine()) != null; System.out.println("done")) {
        cluster.obey(line.trim().split("\\s+"));
      }
    } catch (Exception failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    Runtime.getRuntime().halt(0);
  }
}
