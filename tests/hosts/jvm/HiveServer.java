package udfc.shell;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.jdbc.HiveDriver;
import org.apache.hive.service.server.HiveServer2;

/** A real HiveServer2 over HTTP, asked through its JDBC driver as Beeline would ask it. */
public final class HiveServer implements Shell.Engine {
  private static final String URL =
      "jdbc:hive2://127.0.0.1:10001/default;transportMode=http;httpPath=cliservice";

  private final Connection connection;

  public static void main(String[] arguments) throws Exception {
    Shell.serve(HiveServer::new, Paths.get(arguments[1]));
  }

  private HiveServer() throws SQLException {
    Shell.configure("hive.server2.transport.mode=http", "hive.server2.webui.port=0",
        "hive.server2.enable.doAs=false", "hive.server2.logging.operation.enabled=false",
        "hive.notification.event.poll.interval=0s");
    HiveConf conf = HiveEngine.configure(Shell.folder());
    HiveServer2 server = new HiveServer2();
    server.init(conf);
    server.start();
    connection = new HiveDriver().connect(URL, new Properties());
  }

  @Override
  public void source(Path script) throws Exception {
    for (String statement : Shell.statements(script)) run(statement);
  }

  @Override
  public void createTable(String name, String columns, List<?> rows) {
    throw new UnsupportedOperationException("a client makes its tables with SQL");
  }

  @Override
  public List<?> run(String query) throws SQLException {
    List<Object> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (!statement.execute(query)) return rows;
      for (ResultSet answer = statement.getResultSet(); answer.next();) {
        Object[] row = new Object[answer.getMetaData().getColumnCount()];
        for (int i = 0; i < row.length; i++) row[i] = answer.getObject(i + 1);
        rows.add(row);
      }
    }
    return rows;
  }
}
