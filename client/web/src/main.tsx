import { render } from "preact";
import "./style.css";

render(<h1>Borough</h1>, document.body);
