import * as ai from "ai";
import { testStoredChats } from "./stored-chats.js";

testStoredChats(ai);
