// This runs last, once every module has been read.
import { start } from '../app.js';

start();
